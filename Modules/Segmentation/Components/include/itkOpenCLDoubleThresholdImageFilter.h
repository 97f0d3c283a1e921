#ifndef itkOpenCLDoubleThresholdImageFilter_h
#define itkOpenCLDoubleThresholdImageFilter_h

#include "itkDoubleThresholdImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLDoubleThresholdImageFilter
 * \brief DoubleThresholdImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLDoubleThresholdImageFilter
  : public ocl::detail::DeviceFilter<DoubleThresholdImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLDoubleThresholdImageFilter);
  itkOpenCLSignatureMacro(ScalarToInteger);
  itkOpenCLParametersMacro(Threshold1, Threshold2, Threshold3, Threshold4, InsideValue, OutsideValue, FullyConnected);
};
} // namespace ocl_v1
} // namespace itk

#endif
