#ifndef itkOpenCLLandweberDeconvolutionImageFilter_h
#define itkOpenCLLandweberDeconvolutionImageFilter_h

#include "itkLandweberDeconvolutionImageFilter.h"
#include "itkOpenCLDeconvolutionBases.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLLandweberDeconvolutionImageFilter
 * \brief LandweberDeconvolutionImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters
 */
template <typename TInputImage,
          typename TKernelImage = TInputImage,
          typename TOutputImage = TInputImage,
          typename TInternalPrecision = double>
class OpenCLLandweberDeconvolutionImageFilter
  : public ocl::detail::IterativeDeconvolutionFilter<
      LandweberDeconvolutionImageFilter<TInputImage, TKernelImage, TOutputImage, TInternalPrecision>>
{
public:
  itkOpenCLFilterMacro(OpenCLLandweberDeconvolutionImageFilter);
  itkOpenCLSignatureMacro(SameReal);
  itkOpenCLParametersMacro(Alpha);
};
} // namespace ocl_v1
} // namespace itk

#endif
