#ifndef itkOpenCLFFTConvolutionImageFilter_h
#define itkOpenCLFFTConvolutionImageFilter_h

#include "itkFFTConvolutionImageFilter.h"
#include "itkOpenCLWindowBorder.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLFFTConvolutionImageFilter
 * \brief FFTConvolutionImageFilter on an OpenCL device.
 *
 * It computes as OpenCLConvolutionImageFilter does. So it streams, a NaN spreads only as far as the kernel, and neither
 * TInternalPrecision nor SizeGreatestPrimeFactor has an effect.
 * \ingroup OpenCLFilters
 */
template <typename TInputImage,
          typename TKernelImage = TInputImage,
          typename TOutputImage = TInputImage,
          typename TInternalPrecision = double>
class OpenCLFFTConvolutionImageFilter
  : public ocl::detail::KernelImageFilter<
      FFTConvolutionImageFilter<TInputImage, TKernelImage, TOutputImage, TInternalPrecision>>
{
public:
  itkOpenCLFilterMacro(OpenCLFFTConvolutionImageFilter);
  itkOpenCLSignatureMacro(SameReal);
};
} // namespace ocl_v1
} // namespace itk

#endif
