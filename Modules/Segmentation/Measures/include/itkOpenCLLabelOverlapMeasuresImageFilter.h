#ifndef itkOpenCLLabelOverlapMeasuresImageFilter_h
#define itkOpenCLLabelOverlapMeasuresImageFilter_h

#include "itkImageSink.h"
#include "itkLabelOverlapMeasuresImageFilter.h"
#include "itkOpenCLLabelMeasures.h"
#include "itkOpenCLLabelSink.h"
#include "itkOpenCLPrivateAccess.h"

namespace itk
{
namespace ocl::detail
{
/** ITK 5.2's filter passes its source image on, and later ones are sinks. */
template <typename TLabelImage, typename TParent = LabelOverlapMeasuresImageFilter<TLabelImage>>
using OverlapBase =
  std::conditional_t<std::is_base_of_v<ImageSink<TLabelImage>, TParent>, LabelSink<TParent>, DeviceFilter<TParent>>;
} // namespace ocl::detail

inline namespace ocl_v1
{
/** \class OpenCLLabelOverlapMeasuresImageFilter
 * \brief LabelOverlapMeasuresImageFilter on an OpenCL device. It counts the pixels, and ITK's getters do the rest.
 * \ingroup OpenCLFilters */
template <typename TLabelImage>
class OpenCLLabelOverlapMeasuresImageFilter : public ocl::detail::OverlapBase<TLabelImage>
{
public:
  itkOpenCLFilterMacro(OpenCLLabelOverlapMeasuresImageFilter);
  itkOpenCLSignatureMacro(SameInteger, I);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    Superclass::DescribeParameters(request);
    request.SetImage("TargetImage", dynamic_cast<const TLabelImage *>(this->ProcessObject::GetInput(1)));
    if (ocl::detail::LabelOverlapMap<typename Superclass::CPUFilterType>(*this) == nullptr)
    {
      request.UnsupportedSetting = ocl::detail::UnknownMembers;
    }
  }

  void TakeResults(const ocl::detail::Settings & results) override
  {
    auto & map = *ocl::detail::LabelOverlapMap<typename Superclass::CPUFilterType>(*this);
    map.clear();
    for (const auto & overlap : results.Object<std::vector<ocl::detail::LabelOverlap>>("Overlaps"))
    {
      auto & entry = map[overlap.Label.As<typename TLabelImage::PixelType>()];
      entry.m_Source = overlap.Source;
      entry.m_Target = overlap.Target;
      entry.m_Intersection = overlap.Intersection;
      entry.m_Union = overlap.Source + overlap.Target - overlap.Intersection;
      entry.m_SourceComplement = overlap.Source - overlap.Intersection;
      entry.m_TargetComplement = overlap.Target - overlap.Intersection;
    }
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
