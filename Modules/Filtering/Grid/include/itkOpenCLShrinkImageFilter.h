#ifndef itkOpenCLShrinkImageFilter_h
#define itkOpenCLShrinkImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkShrinkImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLShrinkImageFilter
 * \brief ShrinkImageFilter on an OpenCL device.
 *
 * Where ITK would read outside an axis that is shorter than its factor, it takes the nearest pixel.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLShrinkImageFilter : public ocl::detail::DeviceFilter<ShrinkImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLShrinkImageFilter);
  itkOpenCLSignatureMacro(Same);
  itkOpenCLParametersMacro(ShrinkFactors);
};
} // namespace ocl_v1
} // namespace itk

#endif
