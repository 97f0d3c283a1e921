#ifndef itkOpenCLResamplingParameters_h
#define itkOpenCLResamplingParameters_h

#include "itkBSplineInterpolateImageFunction.h"
#include "itkOpenCLDeviceTransform.h"
#include "itkOpenCLGridParameters.h"
#include "itkSpecialCoordinatesImage.h"

namespace itk::ocl::detail
{
/** Knows an interpolator by its class's name, since a sinc's radius and window are to be had in no other way.
 * `splineOrder` is negative unless it is a B-spline with real coefficients. */
OpenCLFilters_EXPORT void DescribeInterpolatorClass(const LightObject * interpolator,
                                                    int splineOrder,
                                                    Request & request);

template <typename TImage, typename TCoordinate>
void DescribeInterpolator(const InterpolateImageFunction<TImage, TCoordinate> * interpolator, Request & request)
{
  int order = -1;
  if constexpr (IsScalar<typename TImage::PixelType>)
  {
    const auto * wide =
      dynamic_cast<const BSplineInterpolateImageFunction<TImage, TCoordinate, double> *>(interpolator);
    const auto * narrow =
      dynamic_cast<const BSplineInterpolateImageFunction<TImage, TCoordinate, float> *>(interpolator);
    order = wide != nullptr ? wide->GetSplineOrder() : narrow != nullptr ? narrow->GetSplineOrder() : -1;
  }
  DescribeInterpolatorClass(interpolator, order, request);
}

/** `transform` may be null. */
template <typename TValue>
void DescribeTransform(const TransformBaseTemplate<TValue> * transform, Request & request)
{
  if (transform == nullptr)
  {
    request.UnsupportedSetting = "a null transform";
    return;
  }
  const DeviceTransform flattened(*transform);
  request.SetObject("DeviceTransform", flattened);
  if (!flattened.UnsupportedSetting().empty())
  {
    request.UnsupportedSetting = flattened.UnsupportedSetting();
  }
}

template <typename TImage>
inline constexpr bool HasSpecialCoordinates =
  std::is_base_of_v<SpecialCoordinatesImage<typename TImage::PixelType, TImage::ImageDimension>, TImage>;

/** Hands over the geometry that ITK's own code has given the output, whichever setters it came from. */
template <typename TInputImage, typename TOutputImage>
void DescribeOutputGrid(const TOutputImage & output, Request & request)
{
  request.SetObject("OutputGrid", GeometryOf<TOutputImage::ImageDimension>(output));
  if (HasSpecialCoordinates<TInputImage> || HasSpecialCoordinates<TOutputImage>)
  {
    request.UnsupportedSetting = "an image with special coordinates";
  }
}
} // namespace itk::ocl::detail

#endif
