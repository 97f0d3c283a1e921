#ifndef itkOpenCLMetricSampler_h
#define itkOpenCLMetricSampler_h

#include "itkOpenCLDeviceTransform.h"
#include "itkOpenCLNode.h"

namespace itk::ocl::detail
{
/** All the pixels of an image, which stay on a context's first device for as long as this lives. */
struct OpenCLFilters_EXPORT WholeImage
{
  /** Computes a node. Throws OpenCLOutOfMemoryError if it does not fit. */
  static WholeImage Of(OpenCLContext & context, const NodePointer & node);

  /** An image of the host's pixels alone. It does not need them afterwards. */
  static WholeImage Of(OpenCLContext & context, ImageInfo info, const HostImage & pixels, ScalarType type);

  NodePointer AsNode() const;

  ImageInfo Info;
  DeviceImage Pixels;
};

/** Where a metric looks: at a list of points or, if that is empty, at the pixels of a lattice. */
struct OpenCLFilters_EXPORT MetricPoints
{
  /** With a list, it only says roughly where the points are. */
  ImageInfo Lattice;
  bool IsJittered = false;
  std::vector<std::array<float, Axes>> List{};

  /** For each point of the list, the number of the lattice's nearest pixel; -1 outside. */
  std::vector<std::int64_t> NearestPixels() const;
};

/** An image of float or double, and how a metric looks at it. */
struct OpenCLFilters_EXPORT MetricImage
{
  enum GradientKind
  {
    FromImage,
    ByDifferences,
    OfInterpolant
  };

  /** Takes what DescribeInterpolator() gives. Without this it is linear. */
  void SetInterpolator(OpenCLContext & context, const Settings & parameters);

  WholeImage Image;
  bool IsNearest = false;

  /** For a B-spline or a sinc: what Taps.clh reads, and its defines. */
  DeviceImage TapSamples{};
  OpenCLDefines TapDefines{};

  /** Of uint8, on any grid. Without pixels there is no mask. */
  WholeImage Mask{};
  AffineMap WorldToMask{};

  /** The mask's value at points that count; negative for any but 0. */
  int MaskValue = -1;

  GradientKind Gradient = OfInterpolant;

  /** For FromImage: a vector of the image's type at each of its pixels. */
  DeviceImage GradientImage{};

  /** So many pixels at each end of an axis do not count. */
  Extent Margin{};
};

struct ValueRange
{
  bool IsEmpty() const { return Lowest > Highest; }

  double Lowest = HUGE_VAL;
  double Highest = -HUGE_VAL;
};

/** For each point: whether it counts (a byte), an image's value, and its gradient. */
struct PointValues
{
  OpenCLBuffer Counts;
  OpenCLBuffer Values;
  OpenCLBuffer Gradients;
};

/** As a float4 or a double4. */
OpenCLFilters_EXPORT OpenCLArgument RealVector(const Coordinates & values, ScalarType type);

/** A set of points on a device, and the passes over them. */
class OpenCLFilters_EXPORT MetricSampler
{
public:
  using Arguments = std::vector<OpenCLArgument>;

  /** An image with its geometry on the device. */
  struct Target : MetricImage
  {
    OpenCLBuffer Geometry;

    /** Points whose value is not in it do not count. */
    std::optional<ValueRange> Range;
  };

  /** A transform with its buffers. Each point may first have a displacement of its own. */
  struct Mapping
  {
    DeviceTransform Transform;
    TransformBuffers Buffers;
    DeviceImage Displacements{};
  };

  /** A mass, its centre, and its deviation along each axis. */
  struct Moments
  {
    double Mass = 0;
    Coordinates Centre{};
    Coordinates Deviation{};
  };

  MetricSampler(OpenCLContext & context, MetricPoints points, TransformPrecision precision);

  const Queue & Lane() const { return m_Queue; }
  const MetricPoints & Points() const { return m_Points; }
  TransformPrecision Precision() const { return m_Precision; }
  unsigned int Dimension() const { return m_Points.Lattice.Dimension; }
  cl_int Count() const { return m_Count; }

  /** The middle of the lattice. */
  const Coordinates & Centre() const { return m_Centre; }

  Target Prepare(const MetricImage & image) const;

  /** Throws OpenCLUnsupportedError for a transform that has no device path. */
  Mapping Prepare(const DeviceTransform & transform) const;

  /** With `candidates`, only the points that count there can count. */
  PointValues Sample(const Target & image,
                     const Mapping & mapping,
                     const OpenCLBuffer & candidates = {},
                     bool wantsGradients = false) const;

  /** These are of the points that count. The mass of one is base + slope * value. */
  ValueRange RangeOf(const PointValues & values, ScalarType type) const;
  Moments MomentsOf(const PointValues & values, ScalarType type, double base, double slope) const;

  /** Of the pixels whose centres are in the mask. */
  static ValueRange RangeOf(OpenCLContext & context, const MetricImage & image, TransformPrecision precision);

  /** A file that includes MetricTerms.clh, with its defines. */
  KernelSource Source(const std::string & file, ScalarType fixed, ScalarType moving) const;

  /** POINTS_PARAMETERS, and the centre as a buffer. */
  Arguments PointArguments() const;
  const OpenCLBuffer & CentreArgument() const { return m_CentreTable; }

  /** Launches a kernel of MetricSums.cl, whose `arguments` follow the count and the items. */
  void Visit(KernelSource source, const std::string & name, const Arguments & arguments) const;

  /** The same for one that makes `length` sums. Its `arguments` follow the partial sums. */
  std::vector<double> Sum(const KernelSource & source,
                          const std::string & name,
                          std::size_t length,
                          const Arguments & arguments) const;

  /** These are in the kernels' real type. */
  Scalar Real(double value) const { return Scalar(value).CastTo(m_Precision.Geometry); }
  OpenCLArgument Real4(const Coordinates & values) const { return RealVector(values, m_Precision.Geometry); }
  std::vector<double> ReadReals(const OpenCLBuffer & buffer) const;

private:
  OpenCLContext::Pointer m_Context;
  Queue m_Queue;
  MetricPoints m_Points;
  TransformPrecision m_Precision;
  cl_int m_Count = 0;
  Coordinates m_Centre{};
  OpenCLBuffer m_List;
  OpenCLBuffer m_LatticeMap;
  OpenCLBuffer m_CentreTable;
  std::size_t m_Groups = 1;
};

/** The items of a kernel that goes through a grid with EachVoxel.clh. */
inline std::int64_t VoxelItems(const Queue & queue, const Box & grid)
{
  return Product(grid.Size, queue.Capabilities().IsCpu ? 1 : 0, Axes);
}

/** Throws OpenCLUnsupportedError. */
[[noreturn]] OpenCLFilters_EXPORT void RefuseOnDevice(const std::string & setting);

/** Several lists of a kernel's arguments as one. */
OpenCLFilters_EXPORT MetricSampler::Arguments Joined(std::initializer_list<MetricSampler::Arguments> lists);

/** The physical point in the middle of an image. */
OpenCLFilters_EXPORT Coordinates MiddleOf(const ImageInfo & image);
} // namespace itk::ocl::detail

#endif
