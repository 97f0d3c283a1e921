#ifndef itkOpenCLRelabelComponentImageFilter_h
#define itkOpenCLRelabelComponentImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLPrivateAccess.h"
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
  itkOpenCLFilterMacro(OpenCLRelabelComponentImageFilter);
  itkOpenCLSignatureMacro(IntegerToInteger);
  itkOpenCLParametersMacro(SortByObjectSize);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    // No object is larger.
    request.Set("MinimumObjectSize", std::min<std::uint64_t>(this->GetMinimumObjectSize(), 1000000000000000000));
    if (!ocl::detail::KnowsPrivateMembers)
    {
      request.UnsupportedSetting = ocl::detail::UnknownMembers;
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
    ocl::detail::SetObjectCounts<typename Superclass::CPUFilterType>(
      *this, sizes.size(), results.Number("OriginalNumberOfObjects").As<SizeValueType>());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
