#ifndef itkOpenCLOtsuThresholdImageFilter_h
#define itkOpenCLOtsuThresholdImageFilter_h

#include "itkOpenCLHistogramThresholdFilter.h"
#include "itkOtsuThresholdImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLOtsuThresholdImageFilter
 * \brief OtsuThresholdImageFilter on an OpenCL device. The histogram leaves out NaN and infinities.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage, typename TMaskImage = TOutputImage>
class OpenCLOtsuThresholdImageFilter
  : public ocl::detail::HistogramThresholdFilter<OtsuThresholdImageFilter<TInputImage, TOutputImage, TMaskImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLOtsuThresholdImageFilter);
  itkOpenCLSignatureMacro(ScalarToInteger);
  itkOpenCLParametersMacro(ReturnBinMidpoint);

protected:
  ocl::detail::Scalar ThresholdOf(const Statistics::Histogram<double> & histogram) override
  {
    // ITK has verified its class.
    auto & calculator = dynamic_cast<typename Superclass::CalculatorType &>(*this->GetModifiableCalculator());
    calculator.SetReturnBinMidpoint(this->GetReturnBinMidpoint());
    return Superclass::ThresholdOf(histogram);
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
