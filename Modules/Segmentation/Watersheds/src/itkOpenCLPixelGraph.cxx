#include "itkOpenCLPixelGraph.h"

namespace itk::ocl::detail
{
namespace
{
/** The pixels of a box of radius 1 in four dimensions. */
constexpr int WindowPixels = 81;

/** Each neighbour's offset, and the borders that it lies beyond. */
std::vector<cl_int2> OffsetsIn(const Box & region, unsigned int dimension, bool isFullyConnected)
{
  std::vector<cl_int2> offsets;
  for (int number = 0; number < WindowPixels; ++number)
  {
    const Extent step{ number % 3 - 1, number / 3 % 3 - 1, number / 9 % 3 - 1, number / 27 - 1 };
    const auto axesMoved = Axes - std::count(step.begin(), step.end(), 0);
    bool exists = axesMoved == 1 || (isFullyConnected && axesMoved > 1);
    std::int64_t offset = 0;
    cl_int borders = 0;
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      exists = exists && (step[axis] == 0 || (isFullyConnected ? region.Size[axis] > 1 : axis < dimension));
      offset += step[axis] * Product(region.Size, 0, axis);
      borders |= (step[axis] < 0 ? 1 : step[axis] > 0 ? 2 : 0) << 2 * axis;
    }
    if (exists)
    {
      offsets.push_back({ { static_cast<cl_int>(offset), borders } });
    }
  }
  return offsets;
}

KernelSource Conversion(ScalarType pixel, ScalarType output)
{
  return {
    "ConvertLevels",
    OpenCLDefines().SetType("INPUT", pixel).SetType("OUTPUT", output).SetType("LEVEL", PixelGraph::LevelType(pixel))
  };
}
} // namespace

PixelGraph::PixelGraph(const Queue & queue, const Box & region, unsigned int dimension, bool isFullyConnected)
  : m_Queue(queue)
  , m_Region(region)
  , m_Faces(isFullyConnected ? 0 : 2 * static_cast<int>(dimension))
  , m_Borders(queue.Allocate(region.Pixels()))
  , m_Offsets(queue.Table(OffsetsIn(region, dimension, isFullyConnected)))
{
  queue.Kernel({ "WalkGraph" },
               "findBorders")(this->Runs(), m_Borders, ToInt4(region.Size), static_cast<cl_int>(dimension));
}

BufferSizes PixelGraph::Temporaries(const Box & region)
{
  return { static_cast<std::uint64_t>(region.Pixels()), WindowPixels * sizeof(cl_int2), sizeof(cl_uint) };
}

KernelSource PixelGraph::Source(const std::string & file) const
{
  return { file, OpenCLDefines().Set("FACES", m_Faces) };
}

void PixelGraph::Launch(const OpenCLKernel & kernel, std::int64_t items, std::vector<OpenCLArgument> arguments) const
{
  const auto degree = static_cast<cl_int>(m_Offsets.GetSize() / sizeof(cl_int2));
  arguments.insert(arguments.begin(), { m_Borders, m_Offsets, degree, this->Pixels() });
  kernel.Launch(items, arguments);
}

DeviceImage PixelGraph::ToLevels(const DeviceImage & image, bool isUpsideDown) const
{
  const ScalarType pixel = image.Pixel.Type;
  DeviceImage levels = this->NewImage(LevelType(pixel));
  m_Queue.Kernel(Conversion(pixel, pixel),
                 "toLevels")(this->Runs(), image, levels, Flip(pixel, isUpsideDown), this->Pixels());
  return levels;
}

void PixelGraph::FromLevels(const DeviceImage & levels,
                            ScalarType pixel,
                            bool isUpsideDown,
                            const DeviceImage & output) const
{
  m_Queue.Kernel(Conversion(pixel, output.Pixel.Type),
                 "fromLevels")(this->Runs(), levels, output, Flip(pixel, isUpsideDown), this->Pixels());
}

void PixelGraph::FollowLinks(const OpenCLBuffer & links) const
{
  const auto count = static_cast<cl_int>(links.GetSize() / sizeof(cl_uint));
  const OpenCLKernel follow = m_Queue.Kernel({ "WalkGraph" }, "followLinks");
  const OpenCLBuffer isUnfinished = m_Queue.Allocate(sizeof(cl_uint));
  do
  {
    m_Queue.Fill(isUnfinished, cl_uint{ 0 });
    follow(this->RunsFor(count), links, isUnfinished, count);
  } while (m_Queue.Read<cl_uint>(isUnfinished, 1).front() != 0);
}
} // namespace itk::ocl::detail
