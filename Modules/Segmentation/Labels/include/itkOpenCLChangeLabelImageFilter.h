#ifndef itkOpenCLChangeLabelImageFilter_h
#define itkOpenCLChangeLabelImageFilter_h

#include "itkChangeLabelImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLChangeLabelImageFilter
 * \brief ChangeLabelImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLChangeLabelImageFilter : public ocl::detail::DeviceFilter<ChangeLabelImageFilter<TInputImage, TOutputImage>>
{
public:
  using Superclass = ocl::detail::DeviceFilter<ChangeLabelImageFilter<TInputImage, TOutputImage>>;
  itkOpenCLFilterMacro(OpenCLChangeLabelImageFilter);

protected:
  OpenCLChangeLabelImageFilter()
    : Superclass("ChangeLabel")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    // ITK has no getter for the map, and its setters are not virtual. The map is all that the functor holds.
    using Map = typename Superclass::ChangeMapType;
    static_assert(sizeof(typename Superclass::FunctorType) == sizeof(Map));
    ocl::detail::Settings::Numbers originals;
    ocl::detail::Settings::Numbers replacements;
    for (const auto & [original, replacement] : *std::launder(reinterpret_cast<const Map *>(&this->GetFunctor())))
    {
      originals.emplace_back(original);
      replacements.emplace_back(replacement);
    }
    request.SetNumbers("Originals", std::move(originals)).SetNumbers("Replacements", std::move(replacements));
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
