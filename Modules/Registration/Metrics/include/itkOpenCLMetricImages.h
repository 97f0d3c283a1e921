#ifndef itkOpenCLMetricImages_h
#define itkOpenCLMetricImages_h

#include "itkCentralDifferenceImageFunction.h"
#include "itkImageMaskSpatialObject.h"
#include "itkLinearInterpolateImageFunction.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLMetricSampler.h"
#include "itkOpenCLResamplingParameters.h"

namespace itk::ocl::detail
{
template <typename TImage, unsigned int VDimension>
inline constexpr bool IsRealImage =
  std::is_same_v<TImage, Image<float, VDimension>> || std::is_same_v<TImage, Image<double, VDimension>>;

template <typename TFixed, typename TMoving, typename TVirtual, unsigned int VDimension = TFixed::ImageDimension>
inline constexpr bool SuitsDeviceMetric =
  IsRealImage<TFixed, VDimension> && IsRealImage<TMoving, VDimension> && VDimension >= 2 &&
  VDimension <= Axes && TVirtual::ImageDimension == VDimension;

/** An ITK image's buffered pixels on the device. */
template <typename TImage>
WholeImage WholeImageOf(OpenCLContext & context, const TImage & image, ScalarType type)
{
  const ImageInfo info = InfoOf(image);
  const Box region = Box::Of(image.GetBufferedRegion());
  if (region.IsEmpty() || image.GetBufferPointer() == nullptr)
  {
    throw OpenCLArgumentError("A metric has an image or a mask with no pixels.");
  }
  const std::shared_ptr<void> memory(std::shared_ptr<void>(), const_cast<TImage &>(image).GetBufferPointer());
  return WholeImage::Of(context, info, { memory, info.Pixel, region }, type);
}

/** One of a metric's images, with its interpolator and its mask, which may be null. */
template <typename TImage, typename TReal>
MetricImage MetricImageOf(OpenCLContext & context,
                          const TImage & image,
                          const InterpolateImageFunction<TImage, TReal> * interpolator,
                          const SpatialObject<TImage::ImageDimension> * object)
{
  using Mask = ImageMaskSpatialObject<TImage::ImageDimension>;
  const ScalarType type = ScalarTypeOf<typename TImage::PixelType>();
  if (type == ScalarType::Double && !Queue(context).Capabilities().HasDouble)
  {
    RefuseOnDevice("double pixels without double precision (fp64)");
  }
  Request interpolation;
  DescribeInterpolator(interpolator, interpolation);
  if (!interpolation.UnsupportedSetting.empty())
  {
    RefuseOnDevice(interpolation.UnsupportedSetting);
  }
  MetricImage result;
  if (object != nullptr)
  {
    if (!IsExactly<Mask>(object))
    {
      RefuseOnDevice(std::string("a mask that is a ") + object->GetNameOfClass());
    }
    const auto & mask = static_cast<const Mask &>(*object);
    result.Mask = WholeImageOf(context, *mask.GetImage(), ScalarType::UInt8);
    result.WorldToMask = DeviceTransform(*mask.GetObjectToWorldTransformInverse()).AsAffine().value_or(AffineMap());
#if ITK_VERSION_MAJOR > 5 || ITK_VERSION_MINOR >= 4
    result.MaskValue = mask.GetUseMaskValue() ? mask.GetMaskValue() : -1;
#endif
  }
  result.Image = WholeImageOf(context, image, type);
  result.SetInterpolator(context, interpolation);
  return result;
}

/** Whether a metric without a gradient filter takes the central differences that it does by default. */
template <typename TMetric>
bool HasUsualGradientCalculator(const TMetric & metric)
{
  using Moving = typename TMetric::MovingImageType;
  using Real = typename TMetric::InternalComputationValueType;
  using Differences = CentralDifferenceImageFunction<Moving, Real>;
  auto * calculator =
    dynamic_cast<Differences *>(const_cast<TMetric &>(metric).GetModifiableMovingImageGradientCalculator());
  return IsExactly<Differences>(calculator) && calculator->GetUseImageDirection() &&
         IsExactly<LinearInterpolateImageFunction<Moving, Real>>(calculator->GetModifiableInterpolator());
}
} // namespace itk::ocl::detail

#endif
