#ifndef itkOpenCLClearBorderImageFilter_h
#define itkOpenCLClearBorderImageFilter_h

#include "itkOpenCLDeviceOnlyFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLClearBorderImageFilter
 * \brief Sets to 0 the connected pieces of labels that reach the image's border.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage = TInputImage>
class OpenCLClearBorderImageFilter : public ocl::detail::DeviceOnlyFilter<TInputImage, TOutputImage>
{
public:
  itkOpenCLFilterMacro(OpenCLClearBorderImageFilter);
  itkOpenCLSettingMacro(Margin, Size<TInputImage::ImageDimension>);
  itkOpenCLSettingMacro(FullyConnected, bool);
};
} // namespace ocl_v1
} // namespace itk

#endif
