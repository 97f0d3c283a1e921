#ifndef itkOpenCLRelabelComponentImageFilter_h
#define itkOpenCLRelabelComponentImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLPrivateMembers.h"
#include "itkRelabelComponentImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLRelabelComponentImageFilter
 * \brief RelabelComponentImageFilter on an OpenCL device. NaN is no object.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLRelabelComponentImageFilter
  : public ocl::detail::DeviceFilter<RelabelComponentImageFilter<TInputImage, TOutputImage>>
{
public:
  using Superclass = ocl::detail::DeviceFilter<RelabelComponentImageFilter<TInputImage, TOutputImage>>;
  itkOpenCLFilterMacro(OpenCLRelabelComponentImageFilter);

protected:
  OpenCLRelabelComponentImageFilter()
    : Superclass("RelabelComponent")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    // No object is larger.
    request.Set("MinimumObjectSize", std::min<std::uint64_t>(this->GetMinimumObjectSize(), 1000000000000000000));
    request.Set("SortByObjectSize", this->GetSortByObjectSize());
    if (!m_CanSetCounts)
    {
      request.Obstacle = ocl::detail::UnknownMembers;
    }
  }

  void TakeResults(const ocl::detail::Settings & results) override
  {
    using Volumes = typename Superclass::ObjectSizeInPhysicalUnitsContainerType;
    using Sizes = std::vector<SizeValueType>;
    const Sizes & sizes = *results.Object<std::shared_ptr<Sizes>>("SizeOfObjectsInPixels");
    float pixelVolume = 1;
    for (const auto spacing : this->GetInput()->GetSpacing())
    {
      pixelVolume *= spacing;
    }
    // ITK has no setters, but these getters give the members themselves.
    const_cast<Sizes &>(this->GetSizeOfObjectsInPixels()) = sizes;
    auto & volumes = const_cast<Volumes &>(this->GetSizeOfObjectsInPhysicalUnits());
    volumes.resize(sizes.size());
    std::transform(sizes.begin(), sizes.end(), volumes.begin(), [=](SizeValueType n) { return n * pixelVolume; });
    this->SwapCounts({ sizes.size(), results.Number("OriginalNumberOfObjects").As<SizeValueType>() });
  }

private:
  using Parent = typename Superclass::CPUFilterType;
  using Counts = std::array<SizeValueType, 2>;

  /** Exchanges ITK's private NumberOfObjects and OriginalNumberOfObjects. Overriding their getters is not enough:
   * GetSizeOfObjectInPixels() is not virtual, and reads the member. They lie on either side of one that ITK shows. */
  Counts SwapCounts(Counts counts)
  {
    char * const object = reinterpret_cast<char *>(static_cast<Parent *>(this));
    const auto shown = reinterpret_cast<const char *>(&this->Parent::GetNumberOfObjectsToPrint()) - object;
    constexpr std::size_t width = sizeof(SizeValueType);
    char * const bytes = reinterpret_cast<char *>(counts.data());
    std::swap_ranges(bytes, bytes + width, object + shown - width);
    std::swap_ranges(bytes + width, bytes + 2 * width, object + shown + width);
    return counts;
  }

  bool AreCountsInPlace()
  {
    const Counts before = this->SwapCounts({ 17, 19 });
    const bool found = this->Parent::GetNumberOfObjects() == 17 && this->Parent::GetOriginalNumberOfObjects() == 19;
    this->SwapCounts(before);
    return found;
  }

  const bool m_CanSetCounts = this->AreCountsInPlace();
};
} // namespace ocl_v1
} // namespace itk

#endif
