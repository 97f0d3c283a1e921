#ifndef itkOpenCLLocalThicknessImageFilter_h
#define itkOpenCLLocalThicknessImageFilter_h

#include "itkOpenCLDeviceOnlyFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLLocalThicknessImageFilter
 * \brief Gives each pixel of an object the diameter of the largest ball that holds it and no background pixel.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage = Image<float, TInputImage::ImageDimension>>
class OpenCLLocalThicknessImageFilter : public ocl::detail::DeviceOnlyFilter<TInputImage, TOutputImage>
{
public:
  itkOpenCLFilterMacro(OpenCLLocalThicknessImageFilter);
  itkOpenCLSettingMacro(BackgroundValue, typename TInputImage::PixelType);
  itkOpenCLSettingMacro(UseImageSpacing, bool);
};
} // namespace ocl_v1
} // namespace itk

#endif
