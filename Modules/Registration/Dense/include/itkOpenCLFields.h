#ifndef itkOpenCLFields_h
#define itkOpenCLFields_h

#include "itkOpenCLMetricSampler.h"

namespace itk::ocl::detail
{
/** ITK's settings for InvertDisplacementFieldImageFilter. Errors are in voxels. */
struct FixedPointRule
{
  std::int64_t Iterations = 20;
  double MeanError = 0.001;
  double LargestError = 0.1;
  bool ZeroesFaces = true;
};

/** Arithmetic with displacement fields that lie whole on a device. Their vectors are physical, and of the grid's type.
 *
 *     const Fields fields(queue, grid, ScalarType::Float);
 *     field = fields.Composed(update, field, Fields::Continued);
 */
class OpenCLFilters_EXPORT Fields
{
public:
  /** What a field is beyond its faces. */
  enum Outside
  {
    Zero,
    Continued
  };

  struct Totals
  {
    double Mean = 0;
    double Largest = 0;
  };

  Fields(Queue queue, const ImageInfo & grid, ScalarType type);

  const ImageInfo & Grid() const { return m_Grid; }

  /** Uninitialised. */
  DeviceImage New() const { return { m_Queue, m_Grid.Pixel, m_Grid.Largest }; }
  DeviceImage Identity() const;
  DeviceImage Copy(const DeviceImage & field) const;

  /** The displacement of `first`, followed by `scale` times that of `then`. */
  DeviceImage Composed(const DeviceImage & first,
                       const DeviceImage & then,
                       Outside outside = Zero,
                       double scale = 1) const;

  /** `field` becomes own * field + others * other. */
  void Mix(
    const DeviceImage & field, double own, const DeviceImage & other, double others, bool zeroesFaces = false) const;

  /** Convolves each axis with its weights. The field may get another buffer, and its old one is overwritten. */
  void Smooth(DeviceImage & field, const std::vector<std::vector<double>> & weights) const;

  /** Of the vectors, in voxels. */
  Totals Lengths(const DeviceImage & field) const;

  /** The mean of their lengths, weighted by those lengths, so that vectors of 0 do not count. */
  double TypicalLength(const DeviceImage & field) const;

  /** Improves `inverse` as ITK does. Gives the errors before the last step. */
  Totals InvertByFixedPoint(const DeviceImage & field, const DeviceImage & inverse, const FixedPointRule & rule) const;

  /** The inverse of a field of 2 or 3 dimensions that continues beyond its faces. It covers `box` of this grid, with
   * `zoom` voxels along each edge of one. */
  DeviceImage Inverse(const DeviceImage & field, const Box & box, int zoom = 1) const;

  /** How far from where it started a voxel is, after the field and such an inverse. */
  Totals RoundTrip(const DeviceImage & field, const DeviceImage & inverse, const Box & box, int zoom = 1) const;

  /** Smooths a field of 2 or 3 dimensions where it must, until no corner of a voxel has less than this of its volume.
   */
  DeviceImage Unfolded(DeviceImage field, double leastVolume) const;

private:
  void Launch(const char * file,
              const char * kernel,
              const MetricSampler::Arguments & arguments,
              const Box * over = nullptr) const;
  KernelSource Source(const char * file) const;
  Scalar Real(double value) const { return Scalar(value).CastTo(m_Grid.Pixel.Type); }
  OpenCLBuffer LengthsOf(const DeviceImage & field, bool squares = false) const;
  Totals TotalsOf(const OpenCLBuffer & floats) const;

  Queue m_Queue;
  ImageInfo m_Grid;
  OpenCLBuffer m_ToIndex;
};

/** A sampled Gaussian for each axis. Its deviation is in pixels of the finest axis, and is at least half a pixel. */
std::vector<std::vector<double>> IsotropicGaussian(const ImageInfo & grid, double deviation);

/** The spacing of the finest axis that has more than one pixel. */
double FinestSpacing(const ImageInfo & grid);

/** One of ITK's transforms, with a field from the device. */
OpenCLFilters_EXPORT TransformBase::Pointer FieldTransform(const Queue & queue, const WholeImage & field);
} // namespace itk::ocl::detail

#endif
