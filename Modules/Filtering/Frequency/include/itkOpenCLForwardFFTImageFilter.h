#ifndef itkOpenCLForwardFFTImageFilter_h
#define itkOpenCLForwardFFTImageFilter_h

#include "itkOpenCLFourierBackEnd.h"

#include ITKCL_FFT_HEADER_OF(ForwardFFT)

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLForwardFFTImageFilter
 * \brief ForwardFFTImageFilter on an OpenCL device.
 *
 * It takes any size.
 * \ingroup OpenCLFilters
 */
template <typename TInputImage,
          typename TOutputImage = Image<std::complex<typename TInputImage::PixelType>, TInputImage::ImageDimension>>
  class OpenCLForwardFFTImageFilter : public ocl::detail::FourierBackEnd < ITKCL_FFT_OF(ForwardFFT) < TInputImage
  , TOutputImage >>
{
public:
  itkOpenCLFilterMacro(OpenCLForwardFFTImageFilter);
  itkOpenCLSignatureMacro(SameReal, I, SpectraOf<I>);
};
} // namespace ocl_v1
} // namespace itk

#endif
