#ifndef itkOpenCLClampImageFilter_h
#define itkOpenCLClampImageFilter_h

#include "itkClampImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLClampImageFilter
 * \brief ClampImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLClampImageFilter : public ocl::detail::DeviceFilter<ClampImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLClampImageFilter);
  itkOpenCLSignatureMacro(ScalarToScalar);
  itkOpenCLParametersMacro(LowerBound, UpperBound);
};
} // namespace ocl_v1
} // namespace itk

#endif
