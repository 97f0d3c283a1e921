#ifndef itkOpenCLANTSNeighborhoodCorrelationImageToImageMetricv4_h
#define itkOpenCLANTSNeighborhoodCorrelationImageToImageMetricv4_h

#include "itkANTSNeighborhoodCorrelationImageToImageMetricv4.h"
#include "itkOpenCLDeviceMetric.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLANTSNeighborhoodCorrelationImageToImageMetricv4
 * \brief ANTSNeighborhoodCorrelationImageToImageMetricv4 on an OpenCL device.
 *
 * It holds about 20 real numbers on the device for each pixel of the virtual domain, with a sampled point set too.
 * \sa OpenCLMetric
 * \ingroup OpenCLFilters */
template <typename TFixedImage,
          typename TMovingImage,
          typename TVirtualImage = TFixedImage,
          typename TInternalComputationValueType = double,
          typename TMetricTraits =
            DefaultImageToImageMetricTraitsv4<TFixedImage, TMovingImage, TVirtualImage, TInternalComputationValueType>>
class OpenCLANTSNeighborhoodCorrelationImageToImageMetricv4
  : public ocl::detail::DeviceMetric<ANTSNeighborhoodCorrelationImageToImageMetricv4<TFixedImage,
                                                                                     TMovingImage,
                                                                                     TVirtualImage,
                                                                                     TInternalComputationValueType,
                                                                                     TMetricTraits>,
                                     ocl::detail::MetricKind::LocalCorrelation>
{
public:
  using Superclass = typename OpenCLANTSNeighborhoodCorrelationImageToImageMetricv4::DeviceMetric;
  itkOpenCLObjectMacro(OpenCLANTSNeighborhoodCorrelationImageToImageMetricv4);

protected:
  OpenCLANTSNeighborhoodCorrelationImageToImageMetricv4() = default;

  void Complete(ocl::detail::MetricSetup & setup, const ocl::detail::DeviceTransform & /*fixedTransform*/) override
  {
    if (this->GetUseFloatingPointCorrection())
    {
      ocl::detail::RefuseOnDevice("UseFloatingPointCorrection");
    }
    const auto radius = this->GetRadius();
    std::copy_n(radius.begin(), std::min(radius.Dimension, ocl::detail::Axes), setup.Radius.begin());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
