#ifndef itkOpenCLMattesMutualInformationImageToImageMetricv4_h
#define itkOpenCLMattesMutualInformationImageToImageMetricv4_h

#include "itkMattesMutualInformationImageToImageMetricv4.h"
#include "itkOpenCLDeviceMetric.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLMattesMutualInformationImageToImageMetricv4
 * \brief MattesMutualInformationImageToImageMetricv4 on an OpenCL device.
 *
 * It takes up to 4096 bins. GetJointPDFDerivatives() is null, because the device needs no such table. A constant image
 * gives 0, where ITK 5's result is undefined and ITK 6 refuses it.
 * \sa OpenCLMetric
 * \ingroup OpenCLFilters */
template <typename TFixedImage,
          typename TMovingImage,
          typename TVirtualImage = TFixedImage,
          typename TInternalComputationValueType = double,
          typename TMetricTraits =
            DefaultImageToImageMetricTraitsv4<TFixedImage, TMovingImage, TVirtualImage, TInternalComputationValueType>>
class OpenCLMattesMutualInformationImageToImageMetricv4
  : public ocl::detail::DeviceMetric<MattesMutualInformationImageToImageMetricv4<TFixedImage,
                                                                                 TMovingImage,
                                                                                 TVirtualImage,
                                                                                 TInternalComputationValueType,
                                                                                 TMetricTraits>,
                                     ocl::detail::MetricKind::Mattes>
{
public:
  using Superclass = typename OpenCLMattesMutualInformationImageToImageMetricv4::DeviceMetric;
  itkOpenCLObjectMacro(OpenCLMattesMutualInformationImageToImageMetricv4);

protected:
  OpenCLMattesMutualInformationImageToImageMetricv4() = default;

  void Complete(ocl::detail::MetricSetup & setup, const ocl::detail::DeviceTransform & fixedTransform) override
  {
    using namespace ocl::detail;
    if (this->GetGradientSourceIncludesFixed())
    {
      RefuseOnDevice("a gradient source with the fixed image");
    }
    if (this->m_NumberOfHistogramBins > MetricEngine::MostBins)
    {
      RefuseOnDevice("more than " + std::to_string(MetricEngine::MostBins) + " bins");
    }
    const OpenCLContext::Pointer context = this->GetContext();
    setup.Bins = static_cast<std::int64_t>(this->m_NumberOfHistogramBins);
    setup.MovingRange = MetricSampler::RangeOf(*context, setup.Moving, setup.Precision);
    if (!this->m_UseSampledPointSet)
    {
      setup.FixedRange = MetricSampler::RangeOf(*context, setup.Fixed, setup.Precision);
      return;
    }
    // ITK takes the pixels nearest to all the points, whatever the mask and the virtual domain.
    const bool isVirtual = this->m_UseVirtualSampledPointSet;
    const MetricSampler sampler(
      *context, isVirtual ? setup.Points : this->PointsOf(this->m_FixedSampledPointSet.GetPointer()), setup.Precision);
    const PointValues values =
      sampler.Sample(sampler.Prepare(MetricImage{ setup.Fixed.Image, true }),
                     sampler.Prepare(isVirtual ? fixedTransform : DeviceTransform(sampler.Dimension())));
    setup.FixedRange = sampler.RangeOf(values, setup.Fixed.Image.Info.Pixel.Type);
  }

  void TakeOutcome(const ocl::detail::MetricEngine & engine, const ocl::detail::MetricOutcome & outcome) override
  {
    if (outcome.Count == 0)
    {
      throw OpenCLError(std::string(this->GetNameOfClass()) +
                        ": the images do not overlap. Start from a transform that brings them together.");
    }
    using Joint = typename Superclass::JointPDFType;
    const auto side = static_cast<SizeValueType>(std::lround(std::sqrt(outcome.Joint.size())));
    const double origin[] = { engine.FixedBins().Lowest, engine.MovingBins().Lowest };
    const double spacing[] = { engine.FixedBins().Size, engine.MovingBins().Size };
    const auto joint = Joint::New();
    joint->SetRegions(Joint::SizeType::Filled(side));
    joint->SetOrigin(origin);
    joint->SetSpacing(spacing);
    joint->Allocate();
    std::copy(outcome.Joint.begin(), outcome.Joint.end(), joint->GetBufferPointer());
    this->m_ThreaderJointPDF.assign(1, joint);
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
