#ifndef itkOpenCLRegionalMaximaImageFilter_h
#define itkOpenCLRegionalMaximaImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkRegionalMaximaImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLRegionalMaximaImageFilter
 * \brief RegionalMaximaImageFilter on an OpenCL device.
 *
 * NaN counts as above infinity, and infinities are values like any other.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLRegionalMaximaImageFilter
  : public ocl::detail::DeviceFilter<RegionalMaximaImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLRegionalMaximaImageFilter);
  itkOpenCLSignatureMacro(ScalarToInteger);
  itkOpenCLParametersMacro(ForegroundValue, BackgroundValue, FlatIsMaxima, FullyConnected);
};
} // namespace ocl_v1
} // namespace itk

#endif
