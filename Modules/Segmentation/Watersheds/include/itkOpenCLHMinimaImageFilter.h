#ifndef itkOpenCLHMinimaImageFilter_h
#define itkOpenCLHMinimaImageFilter_h

#include "itkHMinimaImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLHMinimaImageFilter
 * \brief HMinimaImageFilter on an OpenCL device.
 *
 * The image must fit on the device. NaN counts as above infinity.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLHMinimaImageFilter : public ocl::detail::DeviceFilter<HMinimaImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLHMinimaImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
  itkOpenCLParametersMacro(Height, FullyConnected);
};
} // namespace ocl_v1
} // namespace itk

#endif
