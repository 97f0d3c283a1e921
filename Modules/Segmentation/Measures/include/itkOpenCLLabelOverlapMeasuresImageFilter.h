#ifndef itkOpenCLLabelOverlapMeasuresImageFilter_h
#define itkOpenCLLabelOverlapMeasuresImageFilter_h

#include "itkImageSink.h"
#include "itkLabelOverlapMeasuresImageFilter.h"
#include "itkOpenCLLabelMeasures.h"
#include "itkOpenCLLabelSink.h"
#include "itkOpenCLPrivateMembers.h"

namespace itk
{
namespace ocl::detail
{
/** ITK 5.2's filter passes its source image on, and later ones are sinks. */
template <typename TLabelImage>
struct OverlapTraits
{
  using Parent = LabelOverlapMeasuresImageFilter<TLabelImage>;
  static constexpr bool IsSink = std::is_base_of_v<ImageSink<TLabelImage>, Parent>;
  using Base = std::conditional_t<IsSink, LabelSink<Parent>, DeviceFilter<Parent>>;

  struct SinkMembers
  {
    typename Parent::MapType Map;
    std::mutex Mutex;
  };

  struct FilterMembers
  {
    std::vector<typename Parent::MapType> ThreadMaps;
    typename Parent::MapType Map;
  };

  using Members = std::conditional_t<IsSink, SinkMembers, FilterMembers>;
};
} // namespace ocl::detail

inline namespace ocl_v1
{
/** \class OpenCLLabelOverlapMeasuresImageFilter
 * \brief LabelOverlapMeasuresImageFilter on an OpenCL device. It counts the pixels, and ITK's getters do the rest.
 * \ingroup OpenCLFilters */
template <typename TLabelImage>
class OpenCLLabelOverlapMeasuresImageFilter : public ocl::detail::OverlapTraits<TLabelImage>::Base
{
public:
  using Superclass = typename ocl::detail::OverlapTraits<TLabelImage>::Base;
  itkOpenCLFilterMacro(OpenCLLabelOverlapMeasuresImageFilter);

protected:
  OpenCLLabelOverlapMeasuresImageFilter()
    : Superclass("LabelOverlapMeasures")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    Superclass::DescribeParameters(request);
    request.SetImage("TargetImage", dynamic_cast<const TLabelImage *>(this->ProcessObject::GetInput(1)));
    if (this->ParentMembers() == nullptr)
    {
      request.Obstacle = ocl::detail::UnknownMembers;
    }
  }

  void TakeResults(const ocl::detail::Settings & results) override
  {
    auto & map = this->ParentMembers()->Map;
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

private:
  using Traits = ocl::detail::OverlapTraits<TLabelImage>;

  typename Traits::Members * ParentMembers() const
  {
    return ocl::detail::PrivateMembers<typename Traits::Members, typename Traits::Parent>(*this);
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
