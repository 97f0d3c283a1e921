#ifndef itkOpenCLGridMapping_h
#define itkOpenCLGridMapping_h

#include "itkOpenCLDeviceTransform.h"
#include "itkOpenCLPixelRuns.h"

#include <mutex>

namespace itk::ocl::detail
{
/** The setting "DeviceTransform", which ITK's classes give, or else the parameter Transform, or else the identity. */
DeviceTransform TransformOf(const Call & call, unsigned int dimension);

/** The way from an output's pixels through an operation's transform into an input, for kernels with MapPixel.clh. */
class GridMapping
{
public:
  GridMapping(const Call & call, const ImageInfo & output, const ImageInfo & input);

  const DeviceTransform & Transform() const { return m_Transform; }
  Bounds IndicesOf(const Box & part) const { return this->ReachOf(part).Indices; }

  /** From output indices to input indices; no value unless ITK takes the transform for linear. */
  std::optional<AffineMap> AsAffine() const;

  /** Whether there is no transform, and both grids lie along the physical axes. */
  bool IsAxisByAxis() const;
  /** If so: the `places` of ResampleAxes.cl for a part of the output and the samples in a buffer. */
  std::vector<cl_int> NearestPlaces(const Box & part, const Box & samples) const;
  /** Whether all of a part is sure to map into the input. */
  bool StaysInside(const Box & part) const;

  OpenCLDefines Defines(const Capabilities & caps) const;

  /** The argument `maps` and the TRANSFORM_PARAMETERS, with the nodes that a part of the output needs. */
  KernelArguments Upload(const Queue & queue, const Box & part) const;

  /** Launches a kernel of ScanLines.cl, which fills the result with `rowBytes` for each row. `more` follow that buffer.
   */
  OpenCLBuffer ScanLines(const Queue & queue,
                         const OpenCLDefines & defines,
                         const std::string & kernel,
                         const Box & part,
                         std::size_t rowBytes,
                         const KernelArguments & more = {}) const;

  /** What those two allocate. */
  BufferSizes Temporaries(const Box & part, const Capabilities & caps, std::size_t rowBytes) const;

  /** The arguments lineStart and lineLength. */
  cl_int LineStart() const { return static_cast<cl_int>(m_Output.Largest.Index[0]); }
  cl_int LineLength() const { return static_cast<cl_int>(m_Output.Largest.Size[0]); }

private:
  /** Planning and launching ask about one part many times over. */
  struct LastAnswer
  {
    std::mutex Mutex;
    std::optional<Box> Part;
    DeviceTransform::Reach Reach;
  };

  DeviceTransform::Reach ReachOf(const Box & part) const;

  ImageInfo m_Output;
  ImageInfo m_Input;
  DeviceTransform m_Transform;
  AffineMap m_ToPoint;
  AffineMap m_ToIndex;
  std::vector<double> m_Maps;
  std::shared_ptr<LastAnswer> m_Last = std::make_shared<LastAnswer>();
};
} // namespace itk::ocl::detail

#endif
