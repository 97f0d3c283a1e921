#ifndef itkOpenCLLabelOverlayImageFilter_h
#define itkOpenCLLabelOverlayImageFilter_h

#include "itkLabelOverlayImageFilter.h"
#include "itkOpenCLGeneratorFilter.h"
#include "itkOpenCLOverlayColors.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLLabelOverlayImageFilter
 * \brief LabelOverlayImageFilter on an OpenCL device.
 *
 * A blend beyond the range of the output's components saturates.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TLabelImage, typename TOutputImage>
class OpenCLLabelOverlayImageFilter
  : public ocl::detail::BinaryFilter<LabelOverlayImageFilter<TInputImage, TLabelImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLLabelOverlayImageFilter);
  itkOpenCLSignatureMacro(ScalarToInteger, I, O, ColoursOf<I>);
  itkOpenCLParametersMacro(Opacity);

protected:
  const char * SecondInput() const override { return "LabelImage"; }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set(ocl::detail::Typed("BackgroundValue"), this->GetBackgroundValue());
    const auto paint = [](auto & functor, auto label)
    {
      functor.SetOpacity(1);
      return functor(0, label);
    };
    request.SetObject("Colors", ocl::detail::OverlayColors<typename TLabelImage::PixelType>(this->GetFunctor(), paint));
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
