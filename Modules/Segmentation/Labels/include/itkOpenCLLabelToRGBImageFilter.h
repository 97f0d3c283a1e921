#ifndef itkOpenCLLabelToRGBImageFilter_h
#define itkOpenCLLabelToRGBImageFilter_h

#include "itkLabelToRGBImageFilter.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLOverlayColors.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLLabelToRGBImageFilter
 * \brief LabelToRGBImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TLabelImage, typename TOutputImage>
class OpenCLLabelToRGBImageFilter : public ocl::detail::DeviceFilter<LabelToRGBImageFilter<TLabelImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLLabelToRGBImageFilter);
  itkOpenCLSignatureMacro(SameInteger, I, ColoursOf<I>);
  itkOpenCLParametersMacro(BackgroundValue);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    const auto & color = this->GetBackgroundColor();
    const auto paint = [](const auto & functor, auto label) { return functor(label); };
    request.SetNumbers("BackgroundColor", { color[0], color[1], color[2] });
    request.SetObject("Colors", ocl::detail::OverlayColors<typename TLabelImage::PixelType>(this->GetFunctor(), paint));
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
