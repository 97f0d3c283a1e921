#ifndef itkOpenCLInverseFFTImageFilter_h
#define itkOpenCLInverseFFTImageFilter_h

#include "itkOpenCLFourierBackEnd.h"

#include ITKCL_FFT_HEADER_OF(InverseFFT)

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLInverseFFTImageFilter
 * \brief InverseFFTImageFilter on an OpenCL device.
 *
 * It takes any size. For a spectrum that is no real image's it gives the real part, as ITK's does without FFTW.
 * \ingroup OpenCLFilters
 */
template <typename TInputImage,
          typename TOutputImage = Image<typename TInputImage::PixelType::value_type, TInputImage::ImageDimension>>
  class OpenCLInverseFFTImageFilter : public ocl::detail::FourierBackEnd < ITKCL_FFT_OF(InverseFFT) < TInputImage
  , TOutputImage >>
{
public:
  itkOpenCLFilterMacro(OpenCLInverseFFTImageFilter);
  itkOpenCLSignatureMacro(SameReal, SpectraOf<I>, I);
};
} // namespace ocl_v1
} // namespace itk

#endif
