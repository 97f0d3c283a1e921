#ifndef itkOpenCLWienerDeconvolutionImageFilter_h
#define itkOpenCLWienerDeconvolutionImageFilter_h

#include "itkOpenCLDeconvolutionBases.h"
#include "itkWienerDeconvolutionImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLWienerDeconvolutionImageFilter
 * \brief WienerDeconvolutionImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters
 */
template <typename TInputImage,
          typename TKernelImage = TInputImage,
          typename TOutputImage = TInputImage,
          typename TInternalPrecision = double>
class OpenCLWienerDeconvolutionImageFilter
  : public ocl::detail::DeconvolutionFilter<
      WienerDeconvolutionImageFilter<TInputImage, TKernelImage, TOutputImage, TInternalPrecision>>
{
public:
  itkOpenCLFilterMacro(OpenCLWienerDeconvolutionImageFilter);
  itkOpenCLSignatureMacro(SameReal);
  itkOpenCLParametersMacro(NoiseVariance, KernelZeroMagnitudeThreshold);
};
} // namespace ocl_v1
} // namespace itk

#endif
