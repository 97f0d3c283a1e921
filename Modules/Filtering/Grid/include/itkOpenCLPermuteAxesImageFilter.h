#ifndef itkOpenCLPermuteAxesImageFilter_h
#define itkOpenCLPermuteAxesImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkPermuteAxesImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLPermuteAxesImageFilter
 * \brief PermuteAxesImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TImage>
class OpenCLPermuteAxesImageFilter : public ocl::detail::DeviceFilter<PermuteAxesImageFilter<TImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLPermuteAxesImageFilter);
  itkOpenCLSignatureMacro(Same, I);
  itkOpenCLParametersMacro(Order);
};
} // namespace ocl_v1
} // namespace itk

#endif
