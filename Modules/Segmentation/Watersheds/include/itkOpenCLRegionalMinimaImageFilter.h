#ifndef itkOpenCLRegionalMinimaImageFilter_h
#define itkOpenCLRegionalMinimaImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkRegionalMinimaImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLRegionalMinimaImageFilter
 * \brief RegionalMinimaImageFilter on an OpenCL device.
 *
 * NaN counts as above infinity, and infinities are values like any other.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLRegionalMinimaImageFilter
  : public ocl::detail::DeviceFilter<RegionalMinimaImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLRegionalMinimaImageFilter);
  itkOpenCLSignatureMacro(ScalarToInteger);
  itkOpenCLParametersMacro(ForegroundValue, BackgroundValue, FlatIsMinima, FullyConnected);
};
} // namespace ocl_v1
} // namespace itk

#endif
