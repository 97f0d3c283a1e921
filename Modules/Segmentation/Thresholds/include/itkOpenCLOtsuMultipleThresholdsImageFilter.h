#ifndef itkOpenCLOtsuMultipleThresholdsImageFilter_h
#define itkOpenCLOtsuMultipleThresholdsImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkOtsuMultipleThresholdsImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLOtsuMultipleThresholdsImageFilter
 * \brief OtsuMultipleThresholdsImageFilter on an OpenCL device. The histogram leaves out NaN and infinities.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLOtsuMultipleThresholdsImageFilter
  : public ocl::detail::DeviceFilter<OtsuMultipleThresholdsImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLOtsuMultipleThresholdsImageFilter);
  itkOpenCLSignatureMacro(ScalarToInteger);
  itkOpenCLParametersMacro(NumberOfHistogramBins, NumberOfThresholds, LabelOffset, ValleyEmphasis, ReturnBinMidpoint);

protected:
  void TakeResults(const ocl::detail::Settings & results) override
  {
    // ITK has no setter, but its getter gives the member itself.
    auto & thresholds = const_cast<typename Superclass::ThresholdVectorType &>(this->GetThresholds());
    thresholds.clear();
    for (const ocl::detail::Scalar & threshold : results.List("Thresholds"))
    {
      thresholds.push_back(threshold.As<double>());
    }
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
