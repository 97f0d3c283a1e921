#ifndef itkOpenCLCorrelationImageToImageMetricv4_h
#define itkOpenCLCorrelationImageToImageMetricv4_h

#include "itkCorrelationImageToImageMetricv4.h"
#include "itkOpenCLDeviceMetric.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLCorrelationImageToImageMetricv4
 * \brief CorrelationImageToImageMetricv4 on an OpenCL device.
 * \sa OpenCLMetric
 * \ingroup OpenCLFilters */
template <typename TFixedImage,
          typename TMovingImage,
          typename TVirtualImage = TFixedImage,
          typename TInternalComputationValueType = double,
          typename TMetricTraits =
            DefaultImageToImageMetricTraitsv4<TFixedImage, TMovingImage, TVirtualImage, TInternalComputationValueType>>
class OpenCLCorrelationImageToImageMetricv4
  : public ocl::detail::DeviceMetric<CorrelationImageToImageMetricv4<TFixedImage,
                                                                     TMovingImage,
                                                                     TVirtualImage,
                                                                     TInternalComputationValueType,
                                                                     TMetricTraits>,
                                     ocl::detail::MetricKind::Correlation>
{
public:
  using Superclass = typename OpenCLCorrelationImageToImageMetricv4::DeviceMetric;
  itkOpenCLObjectMacro(OpenCLCorrelationImageToImageMetricv4);

protected:
  OpenCLCorrelationImageToImageMetricv4() = default;
};
} // namespace ocl_v1
} // namespace itk

#endif
