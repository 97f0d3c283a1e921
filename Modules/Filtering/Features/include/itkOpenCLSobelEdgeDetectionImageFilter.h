#ifndef itkOpenCLSobelEdgeDetectionImageFilter_h
#define itkOpenCLSobelEdgeDetectionImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkSobelEdgeDetectionImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLSobelEdgeDetectionImageFilter
 * \brief SobelEdgeDetectionImageFilter on an OpenCL device.
 *
 * Like its parent, it takes 2 or 3 dimensions.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLSobelEdgeDetectionImageFilter
  : public ocl::detail::DeviceFilter<SobelEdgeDetectionImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLSobelEdgeDetectionImageFilter);
  itkOpenCLSignatureMacro(SameReal);
};
} // namespace ocl_v1
} // namespace itk

#endif
