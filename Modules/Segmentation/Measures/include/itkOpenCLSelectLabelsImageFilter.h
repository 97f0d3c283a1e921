#ifndef itkOpenCLSelectLabelsImageFilter_h
#define itkOpenCLSelectLabelsImageFilter_h

#include "itkOpenCLDeviceOnlyFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLSelectLabelsImageFilter
 * \brief Keeps the labels whose measure, a column of OpenCLMeasure(), lies in a range.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage = TInputImage, typename TFeatureImage = TInputImage>
class OpenCLSelectLabelsImageFilter : public ocl::detail::DeviceOnlyFilter<TInputImage, TOutputImage>
{
public:
  itkOpenCLFilterMacro(OpenCLSelectLabelsImageFilter);
  itkOpenCLSettingMacro(Measure, std::string);
  itkOpenCLSettingMacro(Minimum, double);
  itkOpenCLSettingMacro(Maximum, double);
  itkOpenCLResultMacro(NumberOfObjects, SizeValueType);
  itkOpenCLResultMacro(OriginalNumberOfObjects, SizeValueType);

  itkSetInputMacro(FeatureImage, TFeatureImage);
  itkGetInputMacro(FeatureImage, TFeatureImage);
  itkOpenCLParametersMacro(FeatureImage);
};
} // namespace ocl_v1
} // namespace itk

#endif
