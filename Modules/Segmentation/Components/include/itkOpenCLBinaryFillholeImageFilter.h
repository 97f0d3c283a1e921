#ifndef itkOpenCLBinaryFillholeImageFilter_h
#define itkOpenCLBinaryFillholeImageFilter_h

#include "itkBinaryFillholeImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLBinaryFillholeImageFilter
 * \brief BinaryFillholeImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage>
class OpenCLBinaryFillholeImageFilter : public ocl::detail::DeviceFilter<BinaryFillholeImageFilter<TInputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLBinaryFillholeImageFilter);
  itkOpenCLSignatureMacro(SameInteger, I);
  itkOpenCLParametersMacro(ForegroundValue, FullyConnected);
};
} // namespace ocl_v1
} // namespace itk

#endif
