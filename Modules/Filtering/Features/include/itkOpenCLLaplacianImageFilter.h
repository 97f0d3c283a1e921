#ifndef itkOpenCLLaplacianImageFilter_h
#define itkOpenCLLaplacianImageFilter_h

#include "itkLaplacianImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLLaplacianImageFilter
 * \brief LaplacianImageFilter on an OpenCL device.
 *
 * It honours UseImageSpacingOff(), which its parent ignores before ITK 5.3.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLLaplacianImageFilter : public ocl::detail::DeviceFilter<LaplacianImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLLaplacianImageFilter);
  itkOpenCLSignatureMacro(SameReal);
  itkOpenCLParametersMacro(UseImageSpacing);
};
} // namespace ocl_v1
} // namespace itk

#endif
