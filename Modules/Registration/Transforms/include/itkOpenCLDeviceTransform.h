#ifndef itkOpenCLDeviceTransform_h
#define itkOpenCLDeviceTransform_h

#include "itkOpenCLAffineMap.h"
#include "itkOpenCLOperation.h"
#include "itkTransformBase.h"

namespace itk::ocl::detail
{
class DisplacementRanges;

/** Takes x to Map(x) plus, unless it is linear, a displacement that is interpolated at x on a grid. */
struct TransformStage
{
  /** Numbered as in Transform.clh. */
  enum Kind
  {
    Linear,
    BSpline1,
    BSpline2,
    BSpline3,
    LinearField,
    NearestField
  };

  /** 0 unless it is a B-spline. */
  unsigned int SplineOrder() const { return Type <= BSpline3 ? Type : 0; }

  Kind Type = Linear;

  /** Beside a grid it is the identity, but for the bulk transform of a BSplineDeformableTransform. */
  AffineMap Map;

  /** The nodes are Grid.Largest. Each has a vector of Grid.Pixel in Values, x fastest. A B-spline's are a copy, and a
   * field's are the field's own memory. */
  ImageInfo Grid;
  AffineMap PointToGrid;
  std::shared_ptr<const void> Values;

  /** BSplineTransform counts the upper faces of its domain as inside, and BSplineDeformableTransform does not. */
  bool IncludesUpperFaces = false;

  std::shared_ptr<DisplacementRanges> Ranges;
};

/** The real types in which Transform.clh works. ITK has geometry in double, and points in the transform's type. */
struct TransformPrecision
{
  ScalarType Geometry = ScalarType::Double;
  ScalarType Point = ScalarType::Double;
};

/** A transform on a device. A kernel takes the three in this order, as TRANSFORM_PARAMETERS(name). */
struct TransformBuffers
{
  OpenCLBuffer Numbers;
  OpenCLBuffer Layout;
  OpenCLBuffer Coefficients;
};

/** An ITK transform as it is at one moment, flattened into stages that Transform.clh applies. A value type. */
class OpenCLFilters_EXPORT DeviceTransform
{
public:
  /** Where a box of pixels goes. */
  struct Reach
  {
    /** Holds the continuous index of each pixel in the target, with room for rounding in float. */
    Bounds Indices;

    /** For each stage, the nodes of its grid that the pixels need. */
    std::vector<Box> Nodes;
  };

  /** The identity. */
  DeviceTransform()
    : DeviceTransform(3)
  {
  }
  explicit DeviceTransform(unsigned int dimension);
  explicit DeviceTransform(const TransformBaseTemplate<double> & transform);
  explicit DeviceTransform(const TransformBaseTemplate<float> & transform);

  /** What has no device path, worded for Request::UnsupportedSetting. Unless it is empty, the stages mean nothing. */
  const std::string & UnsupportedSetting() const { return m_UnsupportedSetting; }

  unsigned int InputDimension() const { return m_InputDimension; }
  unsigned int OutputDimension() const { return m_OutputDimension; }

  /** In the order in which they are applied. The identity has none. */
  const std::vector<TransformStage> & Stages() const { return m_Stages; }

  /** Whether ITK's category for it is Linear, which selects another arithmetic in ITK's filters. */
  bool IsLinear() const { return m_IsLinear; }

  /** The whole as one map; no value if a stage has a grid. */
  std::optional<AffineMap> AsAffine() const;

  /** The first call for a transform with grids reads all their values. */
  Reach Follow(const ImageInfo & source, const Box & box, const ImageInfo & target) const;

  /** Holds the continuous indices in `source` of all points that map into `target`. No value without an inverse. */
  std::optional<Bounds> FollowBack(const ImageInfo & source, const ImageInfo & target) const;

  /** Says that the vectors of its only grid are already on the device, in float, so that Upload() need not convert
   * them. */
  void Adopt(const OpenCLBuffer & vectors) { m_Adopted = vectors; }

  /** ITK's types, or float on a device without double. */
  TransformPrecision Precision(const Capabilities & caps) const;

  /** Sets what Transform.clh needs: DIMENSION, GEOMETRY, POINT and TRANSFORM_KINDS. */
  void AddDefines(OpenCLDefines & defines, TransformPrecision precision) const;

  /** Puts it on the device, with all nodes or with those of a Reach. The buffers serve any number of launches, for as
   * long as this object or a copy lives. */
  TransformBuffers Upload(const Queue & queue, TransformPrecision precision, std::vector<Box> nodes = {}) const;

  /** What Upload() allocates. */
  BufferSizes Sizes(TransformPrecision precision, std::vector<Box> nodes = {}) const;

private:
  template <typename TValue>
  void Flatten(const TransformBaseTemplate<TValue> & transform);

  std::vector<Box> AllNodes() const;

  std::vector<TransformStage> m_Stages;
  OpenCLBuffer m_Adopted;
  std::string m_UnsupportedSetting;
  unsigned int m_InputDimension = 0;
  unsigned int m_OutputDimension = 0;
  ScalarType m_ValueType = ScalarType::Double;
  bool m_IsLinear = true;
};

/** Rejects an input that is no displacement field of that dimension. */
void RequireVectorPerPixel(const Operation & operation,
                           const char * name,
                           const ImageInfo & field,
                           unsigned int dimension);
} // namespace itk::ocl::detail

#endif
