#ifndef itkOpenCLMagnitudeAndPhaseToComplexImageFilter_h
#define itkOpenCLMagnitudeAndPhaseToComplexImageFilter_h

#include "itkMagnitudeAndPhaseToComplexImageFilter.h"
#include "itkOpenCLGeneratorFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLMagnitudeAndPhaseToComplexImageFilter
 * \brief MagnitudeAndPhaseToComplexImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters
 */
template <typename TInputImage1,
          typename TInputImage2 = TInputImage1,
          typename TOutputImage = Image<std::complex<typename TInputImage1::PixelType>, TInputImage1::ImageDimension>>
class OpenCLMagnitudeAndPhaseToComplexImageFilter
  : public ocl::detail::GeneratorFilter<MagnitudeAndPhaseToComplexImageFilter<TInputImage1, TInputImage2, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLMagnitudeAndPhaseToComplexImageFilter);
  itkOpenCLSignatureMacro(SameReal, I, I, SpectraOf<I>);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.SetImage("Input2", dynamic_cast<const TInputImage2 *>(this->ProcessObject::GetInput(1)));
    if (request.Images.size() != 2)
    {
      request.UnsupportedSetting = "a constant operand";
    }
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
