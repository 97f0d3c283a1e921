#ifndef itkOpenCLBinaryThresholdImageFilter_h
#define itkOpenCLBinaryThresholdImageFilter_h

#include "itkBinaryThresholdImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLBinaryThresholdImageFilter
 * \brief BinaryThresholdImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLBinaryThresholdImageFilter
  : public ocl::detail::DeviceFilter<BinaryThresholdImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLBinaryThresholdImageFilter);
  itkOpenCLSignatureMacro(ScalarToScalar);
  itkOpenCLParametersMacro(LowerThreshold, UpperThreshold, InsideValue, OutsideValue);
};
} // namespace ocl_v1
} // namespace itk

#endif
