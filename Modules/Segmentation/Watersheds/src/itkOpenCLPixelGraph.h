#ifndef itkOpenCLPixelGraph_h
#define itkOpenCLPixelGraph_h

#include "itkOpenCLOperation.h"

namespace itk::ocl::detail
{
/** A region's pixels and their neighbours, for the kernels that include PixelGraph.clh. */
class PixelGraph
{
public:
  PixelGraph(const Queue & queue, const Box & region, unsigned int dimension, bool isFullyConnected);

  /** The type of the levels of Levels.clh. */
  static ScalarType LevelType(ScalarType pixel) { return SizeOf(pixel) > 4 ? ScalarType::UInt64 : ScalarType::UInt32; }

  /** The `flip` of Levels.clh. */
  static Scalar Flip(ScalarType pixel, bool isUpsideDown)
  {
    return isUpsideDown ? Scalar::Highest(LevelType(pixel)) : Scalar::Lowest(LevelType(pixel));
  }

  /** What a graph holds, and FollowLinks(). */
  static BufferSizes Temporaries(const Box & region);

  const Queue & Lane() const { return m_Queue; }
  cl_int Pixels() const { return static_cast<cl_int>(m_Region.Pixels()); }

  /** The items for a FOR_PIXELS over this many. */
  std::int64_t ItemsFor(std::int64_t count) const { return DivideUp(count, m_Queue.Capabilities().IsCpu ? 256 : 1); }
  std::int64_t Items() const { return this->ItemsFor(this->Pixels()); }

  /** Those for a FOR_RUN. */
  std::int64_t RunsFor(std::int64_t count) const { return DivideUp(count, m_Queue.Capabilities().IsCpu ? 256 : 4); }
  std::int64_t Runs() const { return this->RunsFor(this->Pixels()); }

  /** A file whose kernels take GRAPH_PARAMETERS. */
  KernelSource Source(const std::string & file) const;

  /** The arguments follow GRAPH_PARAMETERS. */
  void Launch(const OpenCLKernel & kernel, std::int64_t items, std::vector<OpenCLArgument> arguments) const;

  /** An image of the region, with no pixels yet. */
  DeviceImage NewImage(ScalarType type) const { return { m_Queue, { type }, m_Region }; }

  DeviceImage ToLevels(const DeviceImage & image, bool isUpsideDown) const;
  void FromLevels(const DeviceImage & levels, ScalarType pixel, bool isUpsideDown, const DeviceImage & output) const;

  /** Replaces each link by the end of its chain. */
  void FollowLinks(const OpenCLBuffer & links) const;

private:
  Queue m_Queue;
  Box m_Region;
  int m_Faces;
  OpenCLBuffer m_Borders;
  OpenCLBuffer m_Offsets;
};
} // namespace itk::ocl::detail

#endif
