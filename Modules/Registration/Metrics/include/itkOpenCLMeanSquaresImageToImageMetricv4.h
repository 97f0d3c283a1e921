#ifndef itkOpenCLMeanSquaresImageToImageMetricv4_h
#define itkOpenCLMeanSquaresImageToImageMetricv4_h

#include "itkMeanSquaresImageToImageMetricv4.h"
#include "itkOpenCLDeviceMetric.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLMeanSquaresImageToImageMetricv4
 * \brief MeanSquaresImageToImageMetricv4 on an OpenCL device.
 *
 * UseFloatingPointCorrection runs on the CPU. The device repeats its results without it.
 * \sa OpenCLMetric
 * \ingroup OpenCLFilters */
template <typename TFixedImage,
          typename TMovingImage,
          typename TVirtualImage = TFixedImage,
          typename TInternalComputationValueType = double,
          typename TMetricTraits =
            DefaultImageToImageMetricTraitsv4<TFixedImage, TMovingImage, TVirtualImage, TInternalComputationValueType>>
class OpenCLMeanSquaresImageToImageMetricv4
  : public ocl::detail::DeviceMetric<MeanSquaresImageToImageMetricv4<TFixedImage,
                                                                     TMovingImage,
                                                                     TVirtualImage,
                                                                     TInternalComputationValueType,
                                                                     TMetricTraits>,
                                     ocl::detail::MetricKind::MeanSquares>
{
public:
  using Superclass = typename OpenCLMeanSquaresImageToImageMetricv4::DeviceMetric;
  itkOpenCLObjectMacro(OpenCLMeanSquaresImageToImageMetricv4);

protected:
  OpenCLMeanSquaresImageToImageMetricv4() = default;

  void Complete(ocl::detail::MetricSetup & /*setup*/, const ocl::detail::DeviceTransform & /*fixedTransform*/) override
  {
    if (this->GetUseFloatingPointCorrection())
    {
      ocl::detail::RefuseOnDevice("UseFloatingPointCorrection");
    }
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
