#ifndef itkOpenCLNotImageFilter_h
#define itkOpenCLNotImageFilter_h

#include "itkNotImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLNotImageFilter
 * \brief NotImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLNotImageFilter : public ocl::detail::DeviceFilter<NotImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLNotImageFilter);
  itkOpenCLSignatureMacro(SameInteger);
  itkOpenCLParametersMacro(ForegroundValue, BackgroundValue);
};
} // namespace ocl_v1
} // namespace itk

#endif
