#ifndef itkOpenCLAdaptiveHistogramEqualizationImageFilter_h
#define itkOpenCLAdaptiveHistogramEqualizationImageFilter_h

#include "itkAdaptiveHistogramEqualizationImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLAdaptiveHistogramEqualizationImageFilter
 * \brief AdaptiveHistogramEqualizationImageFilter on an OpenCL device.
 *
 * The kernel must be a box. The range is that of the whole image's finite pixels, also when the filter is streamed. A
 * constant image stays as it is, where ITK divides by zero. On axes of one or two pixels, where ITK's moving
 * histogram goes astray, the result is that of the true box.
 * \ingroup OpenCLFilters */
template <typename TImage, typename TKernel = Neighborhood<bool, TImage::ImageDimension>>
class OpenCLAdaptiveHistogramEqualizationImageFilter
  : public ocl::detail::DeviceFilter<AdaptiveHistogramEqualizationImageFilter<TImage, TKernel>>
{
public:
  itkOpenCLFilterMacro(OpenCLAdaptiveHistogramEqualizationImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I);
  itkOpenCLParametersMacro(Radius, Alpha, Beta);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    if (!std::all_of(this->GetKernel().Begin(), this->GetKernel().End(), [](auto weight) { return weight > 0; }))
    {
      request.UnsupportedSetting = "a kernel that is not a box";
    }
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
