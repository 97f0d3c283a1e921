#ifndef itkOpenCLBinaryGrindPeakImageFilter_h
#define itkOpenCLBinaryGrindPeakImageFilter_h

#include "itkBinaryGrindPeakImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLBinaryGrindPeakImageFilter
 * \brief BinaryGrindPeakImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage>
class OpenCLBinaryGrindPeakImageFilter : public ocl::detail::DeviceFilter<BinaryGrindPeakImageFilter<TInputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLBinaryGrindPeakImageFilter);
  itkOpenCLSignatureMacro(SameInteger, I);
  itkOpenCLParametersMacro(ForegroundValue, BackgroundValue, FullyConnected);
};
} // namespace ocl_v1
} // namespace itk

#endif
