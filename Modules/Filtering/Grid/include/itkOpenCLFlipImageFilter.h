#ifndef itkOpenCLFlipImageFilter_h
#define itkOpenCLFlipImageFilter_h

#include "itkFlipImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLFlipImageFilter
 * \brief FlipImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TImage>
class OpenCLFlipImageFilter : public ocl::detail::DeviceFilter<FlipImageFilter<TImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLFlipImageFilter);
  itkOpenCLSignatureMacro(Same, I);
  itkOpenCLParametersMacro(FlipAboutOrigin);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    const auto flips = this->GetFlipAxes();
    request.Set("FlipAxes", std::vector<int>(flips.begin(), flips.end()));
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
