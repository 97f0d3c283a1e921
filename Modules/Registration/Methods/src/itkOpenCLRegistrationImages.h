#ifndef itkOpenCLRegistrationImages_h
#define itkOpenCLRegistrationImages_h

#include "itkOpenCLAnyImage.h"
#include "itkOpenCLMetricSampler.h"

// What a registration does to its images before it compares them.
namespace itk::ocl::detail
{
/** An image's pixels, or a formula of them, on the device. */
WholeImage OnDevice(
  OpenCLContext & context, const AnyImage & image, LengthUnit unit, ScalarType type, const std::string & formula);

/** Takes the pixels of a float image that are not finite out of its mask. They get the mean of the finite ones around
 * them or else the background, since smoothing and interpolation carry their values into pixels that count. */
void ExcludeNonFinite(OpenCLContext & context, MetricImage & image, TransformPrecision precision);

/** The mask of a grid's pixels that counted when they were sampled. */
WholeImage MaskOf(ImageInfo grid, const OpenCLBuffer & counts);

/** The values of a float image, without the few that lie far from the rest and would crowd them into one bin. */
ValueRange UsualRange(OpenCLContext & context, const WholeImage & image);

/** Clamps to `range`, and then maps `scale` onto 0 to 255, so that nothing later depends on the images' units. */
WholeImage Normalized(OpenCLContext & context,
                      const WholeImage & image,
                      const ValueRange & range,
                      const ValueRange & scale);

/** The finest level first. Level n has about the spacing 2^n * pixel, on the axes that are fine and long enough. */
std::vector<WholeImage> PyramidOf(OpenCLContext & context, WholeImage image, double pixel, unsigned int levels);

/** An image's geometry, cut down to a box around what its mask lets count. */
ImageInfo DomainOf(OpenCLContext & context, const MetricImage & image);

/** About so many points, evenly over an image's space. */
MetricPoints PointsOver(const ImageInfo & image, double count);

/** An image's physical length along one of its axes. */
inline double LengthOf(const ImageInfo & image, unsigned int axis)
{
  return static_cast<double>(image.Largest.Size[axis]) * image.Spacing[axis];
}

/** The outer corner of an image's first pixel. */
Coordinates CornerOf(const ImageInfo & image);
} // namespace itk::ocl::detail

#endif
