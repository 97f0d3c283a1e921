#ifndef itkOpenCLComplexToComplexFFTImageFilter_h
#define itkOpenCLComplexToComplexFFTImageFilter_h

#include "itkOpenCLFourierBackEnd.h"

#include ITKCL_FFT_HEADER_OF(ComplexToComplexFFT)

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLComplexToComplexFFTImageFilter
 * \brief ComplexToComplexFFTImageFilter on an OpenCL device.
 *
 * It takes any size, and its forward transform is ForwardFFTImageFilter's. With FFTW, ITK's own has the opposite sign.
 * \ingroup OpenCLFilters
 */
template <typename TImage>
  class OpenCLComplexToComplexFFTImageFilter
  : public ocl::detail::FourierBackEnd < ITKCL_FFT_OF(ComplexToComplexFFT) < TImage
    >>
{
public:
  itkOpenCLFilterMacro(OpenCLComplexToComplexFFTImageFilter);
  itkOpenCLSignatureMacro(SameReal, SpectraOf<I>);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    const bool isInverse = this->GetTransformDirection() == Superclass::TransformDirectionEnum::INVERSE;
    request.Set("TransformDirection", isInverse ? "Inverse" : "Forward");
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
