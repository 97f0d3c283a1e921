#ifndef itkOpenCLMinimumProjectionImageFilter_h
#define itkOpenCLMinimumProjectionImageFilter_h

#include "itkMinimumProjectionImageFilter.h"
#include "itkOpenCLDeviceProjection.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLMinimumProjectionImageFilter
 * \brief MinimumProjectionImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLMinimumProjectionImageFilter
  : public ocl::detail::DeviceProjection<MinimumProjectionImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLMinimumProjectionImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
};
} // namespace ocl_v1
} // namespace itk

#endif
