#ifndef itkOpenCLRealToHalfHermitianForwardFFTImageFilter_h
#define itkOpenCLRealToHalfHermitianForwardFFTImageFilter_h

#include "itkOpenCLFourierBackEnd.h"

#include ITKCL_FFT_HEADER_OF(RealToHalfHermitianForwardFFT)

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLRealToHalfHermitianForwardFFTImageFilter
 * \brief RealToHalfHermitianForwardFFTImageFilter on an OpenCL device.
 *
 * It takes any size. As in ITK, the output has unit spacing and lies at the origin.
 * \ingroup OpenCLFilters
 */
template <typename TInputImage,
          typename TOutputImage = Image<std::complex<typename TInputImage::PixelType>, TInputImage::ImageDimension>>
  class OpenCLRealToHalfHermitianForwardFFTImageFilter
  : public ocl::detail::FourierBackEnd < ITKCL_FFT_OF(RealToHalfHermitianForwardFFT) < TInputImage
  , TOutputImage >>
{
public:
  itkOpenCLFilterMacro(OpenCLRealToHalfHermitianForwardFFTImageFilter);
  itkOpenCLSignatureMacro(SameReal, I, SpectraOf<I>);
};
} // namespace ocl_v1
} // namespace itk

#endif
