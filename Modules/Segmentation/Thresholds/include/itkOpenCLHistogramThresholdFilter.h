#ifndef itkOpenCLHistogramThresholdFilter_h
#define itkOpenCLHistogramThresholdFilter_h

#include "itkHistogram.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk::ocl::detail
{
using ThresholdRule = std::function<Scalar(const Statistics::Histogram<double> &)>;

template <typename TCalculator>
Scalar RunCalculator(TCalculator & calculator, const Statistics::Histogram<double> & histogram)
{
  calculator.SetInput(&histogram);
  calculator.Update();
  const Scalar threshold = calculator.GetThreshold();
  calculator.SetInput(nullptr);
  return threshold;
}

/** The base of the filters that ITK builds on HistogramThresholdImageFilter. The filter's own calculator, whichever
 * it is, gets the histogram that the device has counted. */
template <typename TParent>
class HistogramThresholdFilter : public DeviceFilter<TParent>
{
public:
  itkOpenCLBaseMacro(HistogramThresholdFilter, DeviceFilter<TParent>);
  itkOpenCLParametersMacro(InsideValue, OutsideValue, NumberOfHistogramBins, AutoMinimumMaximum, MaskOutput, MaskImage);

  using InputPixelType = typename TParent::InputPixelType;

  InputPixelType GetThreshold() const override
  {
    return this->GetRanOnDevice() ? m_Threshold : TParent::GetThreshold();
  }

protected:
  void DescribeParameters(Request & request) const override
  {
    request.Set(Typed("MaskValue"), this->GetMaskValue());
    auto * self = const_cast<HistogramThresholdFilter *>(this);
    request.Set("CalculatorClass", self->GetModifiableCalculator()->GetNameOfClass());
    request.SetObject("Calculator", ThresholdRule([self](const auto & bins) { return self->ThresholdOf(bins); }));
  }

  virtual Scalar ThresholdOf(const Statistics::Histogram<double> & histogram)
  {
    return RunCalculator(*this->GetModifiableCalculator(), histogram);
  }

  void TakeResults(const Settings & results) override
  {
    m_Threshold = results.Number("Threshold").As<InputPixelType>();
  }

  void PrintSelf(std::ostream & stream, Indent indent) const override
  {
    DeviceFilter<TParent>::PrintSelf(stream, indent);
    if (this->GetRanOnDevice())
    {
      stream << indent << "Threshold (computed on the device): " << +m_Threshold << '\n';
    }
  }

private:
  InputPixelType m_Threshold{};
};
} // namespace itk::ocl::detail

#endif
