#ifndef itkOpenCLHalfHermitianToRealInverseFFTImageFilter_h
#define itkOpenCLHalfHermitianToRealInverseFFTImageFilter_h

#include "itkOpenCLFourierBackEnd.h"

#include ITKCL_FFT_HEADER_OF(HalfHermitianToRealInverseFFT)

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLHalfHermitianToRealInverseFFTImageFilter
 * \brief HalfHermitianToRealInverseFFTImageFilter on an OpenCL device.
 *
 * It takes any size.
 * \ingroup OpenCLFilters
 */
template <typename TInputImage,
          typename TOutputImage = Image<typename TInputImage::PixelType::value_type, TInputImage::ImageDimension>>
  class OpenCLHalfHermitianToRealInverseFFTImageFilter
  : public ocl::detail::FourierBackEnd < ITKCL_FFT_OF(HalfHermitianToRealInverseFFT) < TInputImage
  , TOutputImage >>
{
public:
  itkOpenCLFilterMacro(OpenCLHalfHermitianToRealInverseFFTImageFilter);
  itkOpenCLSignatureMacro(SameReal, SpectraOf<I>, I);
  itkOpenCLParametersMacro(ActualXDimensionIsOdd);
};
} // namespace ocl_v1
} // namespace itk

#endif
