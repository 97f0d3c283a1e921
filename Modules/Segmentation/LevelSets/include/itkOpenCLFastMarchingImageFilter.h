#ifndef itkOpenCLFastMarchingImageFilter_h
#define itkOpenCLFastMarchingImageFilter_h

#include "itkFastMarchingImageFilter.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLMarchingPoints.h"
#include "itkOpenCLPrivateAccess.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLFastMarchingImageFilter
 * \brief FastMarchingImageFilter on an OpenCL device.
 *
 * It solves ITK's equations, but not pixel by pixel in the order of their times. So these have no device path:
 * CollectPoints, and an alive point beside a pixel that is no given point. Nor has OverrideOutputInformation with a
 * speed image.
 * \ingroup OpenCLFilters */
template <typename TLevelSet, typename TSpeedImage = Image<float, TLevelSet::ImageDimension>>
class OpenCLFastMarchingImageFilter : public ocl::detail::DeviceFilter<FastMarchingImageFilter<TLevelSet, TSpeedImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLFastMarchingImageFilter);
  itkOpenCLSignatureMacro(ScalarToReal, O, I);
  itkOpenCLParametersMacro(NormalizationFactor, StoppingValue);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    using ocl::detail::MarchingPoint;
    // ITK's getters of the points are not const.
    auto & self = const_cast<Self &>(*this);
    const auto * outside = ocl::detail::OutsidePointsOf<typename Superclass::CPUFilterType>(self);
    const bool hasSpeeds = !request.Images.empty();
    request.UnsupportedSetting = outside == nullptr         ? ocl::detail::UnknownMembers
                                 : this->GetCollectPoints() ? "CollectPoints"
                                 : hasSpeeds && this->GetOverrideOutputInformation()
                                   ? "OverrideOutputInformation with a speed image"
                                   : "";
    if (!request.UnsupportedSetting.empty())
    {
      return;
    }
    ocl::detail::MarchingRequest marching;
    for (const auto & [points, label] : { std::pair(self.GetAlivePoints(), MarchingPoint::Alive),
                                          std::pair(*outside, MarchingPoint::Outside),
                                          std::pair(self.GetTrialPoints(), MarchingPoint::Trial) })
    {
      for (SizeValueType i = 0; points && i < points->Size(); ++i)
      {
        const auto & node = points->GetElement(i);
        marching.Points.push_back({ ocl::detail::Box::Of(typename TLevelSet::RegionType(node.GetIndex(), {})).Index,
                                    static_cast<double>(node.GetValue()),
                                    label });
      }
    }
    marching.Labels = [this]
    {
      this->CoverOutput(*this->GetLabelImage());
      return reinterpret_cast<std::uint8_t *>(this->GetLabelImage()->GetBufferPointer());
    };
    request.SetNumbers("TrialPoints", {}).SetObject(ocl::detail::MarchingRequest::Name, std::move(marching));
    if (!hasSpeeds)
    {
      this->CoverOutput(*m_Ones);
      m_Ones->FillBuffer(1);
      m_Ones->Modified();
      request.Set("NormalizationFactor", 1 / std::abs(this->GetSpeedConstant()));
      request.SetImage("Input", m_Ones.GetPointer());
    }
  }

private:
  template <typename TImage>
  void CoverOutput(TImage & image) const
  {
    image.CopyInformation(this->GetPrimaryOutput());
    image.SetRegions(image.GetLargestPossibleRegion());
    image.Allocate();
  }

  /** Stands in for the speed image where the speed is constant. */
  using Ones = Image<unsigned char, TLevelSet::ImageDimension>;
  typename Ones::Pointer m_Ones = Ones::New();
};
} // namespace ocl_v1
} // namespace itk

#endif
