#ifndef itkOpenCLGrayscaleFillholeImageFilter_h
#define itkOpenCLGrayscaleFillholeImageFilter_h

#include "itkGrayscaleFillholeImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLGrayscaleFillholeImageFilter
 * \brief GrayscaleFillholeImageFilter on an OpenCL device.
 *
 * The image must fit on the device. NaN counts as above infinity.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLGrayscaleFillholeImageFilter
  : public ocl::detail::DeviceFilter<GrayscaleFillholeImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLGrayscaleFillholeImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
  itkOpenCLParametersMacro(FullyConnected);
};
} // namespace ocl_v1
} // namespace itk

#endif
