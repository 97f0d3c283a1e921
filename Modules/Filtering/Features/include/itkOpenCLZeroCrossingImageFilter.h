#ifndef itkOpenCLZeroCrossingImageFilter_h
#define itkOpenCLZeroCrossingImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkZeroCrossingImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLZeroCrossingImageFilter
 * \brief ZeroCrossingImageFilter on an OpenCL device.
 *
 * Streaming does not change its result, though ITK's filter misses the crossings between divisions.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLZeroCrossingImageFilter
  : public ocl::detail::DeviceFilter<ZeroCrossingImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLZeroCrossingImageFilter);
  itkOpenCLSignatureMacro(SameReal);
  itkOpenCLParametersMacro(ForegroundValue, BackgroundValue);
};
} // namespace ocl_v1
} // namespace itk

#endif
