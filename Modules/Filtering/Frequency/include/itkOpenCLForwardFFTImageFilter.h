#ifndef itkOpenCLForwardFFTImageFilter_h
#define itkOpenCLForwardFFTImageFilter_h

#include "itkOpenCLFourierBackEnd.h"
#include "itkVnlForwardFFTImageFilter.h"

#if defined(ITK_USE_FFTWF) && defined(ITK_USE_FFTWD)
#include "itkFFTWForwardFFTImageFilter.h"
#endif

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
