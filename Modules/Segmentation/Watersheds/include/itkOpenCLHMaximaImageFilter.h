#ifndef itkOpenCLHMaximaImageFilter_h
#define itkOpenCLHMaximaImageFilter_h

#include "itkHMaximaImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLHMaximaImageFilter
 * \brief HMaximaImageFilter on an OpenCL device.
 *
 * The image must fit on the device. NaN counts as above infinity.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLHMaximaImageFilter : public ocl::detail::DeviceFilter<HMaximaImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLHMaximaImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
  itkOpenCLParametersMacro(Height, FullyConnected);
};
} // namespace ocl_v1
} // namespace itk

#endif
