#ifndef itkOpenCLCropImageFilter_h
#define itkOpenCLCropImageFilter_h

#include "itkCropImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLCropImageFilter
 * \brief CropImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLCropImageFilter : public ocl::detail::DeviceFilter<CropImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLCropImageFilter);
  itkOpenCLSignatureMacro(Same);
  itkOpenCLParametersMacro(LowerBoundaryCropSize, UpperBoundaryCropSize);
};
} // namespace ocl_v1
} // namespace itk

#endif
