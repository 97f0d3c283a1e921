#ifndef itkOpenCLTikhonovDeconvolutionImageFilter_h
#define itkOpenCLTikhonovDeconvolutionImageFilter_h

#include "itkOpenCLDeconvolutionBases.h"
#include "itkTikhonovDeconvolutionImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLTikhonovDeconvolutionImageFilter
 * \brief TikhonovDeconvolutionImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters
 */
template <typename TInputImage,
          typename TKernelImage = TInputImage,
          typename TOutputImage = TInputImage,
          typename TInternalPrecision = double>
class OpenCLTikhonovDeconvolutionImageFilter
  : public ocl::detail::DeconvolutionFilter<
      TikhonovDeconvolutionImageFilter<TInputImage, TKernelImage, TOutputImage, TInternalPrecision>>
{
public:
  itkOpenCLFilterMacro(OpenCLTikhonovDeconvolutionImageFilter);
  itkOpenCLSignatureMacro(SameReal);
  itkOpenCLParametersMacro(RegularizationConstant, KernelZeroMagnitudeThreshold);
};
} // namespace ocl_v1
} // namespace itk

#endif
