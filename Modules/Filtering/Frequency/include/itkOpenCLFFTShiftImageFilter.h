#ifndef itkOpenCLFFTShiftImageFilter_h
#define itkOpenCLFFTShiftImageFilter_h

#include "itkFFTShiftImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLFFTShiftImageFilter
 * \brief FFTShiftImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters
 */
template <typename TInputImage, typename TOutputImage>
class OpenCLFFTShiftImageFilter : public ocl::detail::DeviceFilter<FFTShiftImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLFFTShiftImageFilter);
  itkOpenCLSignatureMacro(Same);
  itkOpenCLParametersMacro(Inverse);
};
} // namespace ocl_v1
} // namespace itk

#endif
