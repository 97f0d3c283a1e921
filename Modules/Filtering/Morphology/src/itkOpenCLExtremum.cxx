#include "itkOpenCLExtremum.h"

#include "itkOpenCLAxisPass.h"
#include "itkOpenCLItemGrid.h"

#include <utility>

namespace itk::ocl::detail
{
namespace
{
/** For a box of a larger radius, passes along the axes are faster than a network. */
constexpr std::int64_t SmallBox = 3;

/** The pixels of a row, and the most keys, that a team takes in ExtremumRuns.cl. */
constexpr std::int64_t Span = 1024;
constexpr std::int64_t LargestBatch = 256;

/** So many runs with the same columns are worth an array of their own. */
constexpr std::size_t FewestSharedRuns = 12;

/** Keys that one launch reads. */
constexpr std::int64_t ReadsPerLaunch = std::int64_t{ 1 } << 35;

/** The local memory of TransposeRows.cl, at most. */
constexpr std::uint64_t TileBytes = 9 << 10;

/** The array of ExtremumRuns.cl. Its rows are whole packets. */
Box PaddedForRuns(const Box & output, const Extent & radius, std::int64_t packet)
{
  Box padded = output.Padded(radius);
  padded.Size[0] = DivideUp(padded.Size[0], packet) * packet;
  return padded;
}

void Transpose(const Queue & queue, const DeviceImage & input, std::int64_t columns, const DeviceImage & output)
{
  const std::size_t size = input.Pixel.Size();
  const std::int64_t tile = size <= 2 ? 64 : 32;
  const std::int64_t rows = input.Region.Pixels() / columns;
  KernelSource source("TransposeRows", OpenCLDefines().SetType("PIXEL", IntegerType(size, false)).Set("TILE", tile));
  source.GroupSize = std::min<std::size_t>(256, queue.Capabilities().MaximumGroupSize);
  queue.Kernel(source, "transpose")(DivideUp(columns, tile) * DivideUp(rows, tile) * source.GroupSize,
                                    input,
                                    output,
                                    static_cast<cl_int>(columns),
                                    static_cast<cl_int>(rows));
}
} // namespace

ExtremumElement::ExtremumElement(const Call & call)
  : Radius(call.Parameters.PerAxis("Radius"))
  , IsBox(call.Parameters.Has("IsBox") || (!call.Parameters.Has("Kernel") && call.Parameters.String("Shape") == "box"))
{
  if (!IsBox)
  {
    const StructuringElement element = StructuringElement::Of(call);
    Radius = element.Radius;
    Runs = RunsOf(element);
    IsBox = std::find(element.Members.begin(), element.Members.end(), false) == element.Members.end();
    if (Runs.empty())
    {
      throw OpenCLArgumentError(call.Name + ": the structuring element is empty. It needs at least one pixel.");
    }
  }
  if (IsBox)
  {
    // A box that reaches past both ends of the image from everywhere meets nothing new by growing. A small one
    // stays as it is, so that another image compiles no other network.
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      Radius[axis] = std::min(Radius[axis], std::max(call.Inputs[0].Largest.Size[axis], SmallBox));
    }
    StructuringElement box{ Radius, {} };
    Runs.clear();
    if (*std::max_element(Radius.begin(), Radius.end()) <= SmallBox)
    {
      box.Members.assign(box.Window().Pixels(), true);
      Runs = RunsOf(box);
    }
  }
  if (!Runs.empty())
  {
    Network = ExtremumNetwork::For(Radius, Runs, call.Inputs[0].Pixel.Type);
  }
}

Extremum::Extremum(const Call & call,
                   std::shared_ptr<const ExtremumElement> element,
                   bool erodes,
                   const Scalar & boundary,
                   const Box & region)
  : Operation(call)
  , m_Element(std::move(element))
  , m_Erodes(erodes)
  , m_Boundary(boundary)
{
  m_Radius = m_Element->Radius;
  m_Output.Largest = region;
}

BufferSizes Extremum::Temporaries(const Box & output, const Capabilities & caps) const
{
  if (this->UsesNetwork(caps))
  {
    return {};
  }
  if (m_Element->IsBox)
  {
    const std::uint64_t image = m_Output.Pixel.Bytes(this->InputBox(0, output).Hull(output));
    return { image, image };
  }
  const std::uint64_t keys =
    (PaddedForRuns(output, m_Radius, this->PacketKeys()).Pixels() + LargestBatch) * m_Output.Pixel.Size();
  return { keys, keys, keys, (2 * m_Element->Runs.size() + 4) * sizeof(cl_long) };
}

void Extremum::Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const
{
  if (this->UsesNetwork(queue.Capabilities()))
  {
    this->LaunchNetwork(queue, inputs[0], output);
  }
  else if (m_Element->IsBox)
  {
    this->LaunchBox(queue, inputs[0], output);
  }
  else
  {
    this->LaunchRuns(queue, inputs[0], output);
  }
}

StagedPlanes Extremum::NetworkShape(const Capabilities & caps) const
{
  StagedPlanes shape = StagedPlanes::ForKeys(m_Radius, m_Output.Pixel.Type, caps);
  shape.Rows = m_Element->Network->Rows;
  shape.Edge = Border::Constant;
  shape.Outside = m_Boundary;
  return shape;
}

void Extremum::LaunchNetwork(const Queue & queue, const DeviceImage & input, const DeviceImage & output) const
{
  KernelSource source("ExtremumNetwork", OpenCLDefines().Set("ERODES", m_Erodes));
  source.Generated = m_Element->Network->Code;
  this->NetworkShape(queue.Capabilities()).Launch(queue, std::move(source), "network", input, output);
}

void Extremum::LaunchBox(const Queue & queue, const DeviceImage & input, const DeviceImage & output) const
{
  // Two buffers take turns, so that the passes need no more than Temporaries() states.
  std::array<OpenCLBuffer, 2> buffers;
  std::size_t turn = 0;
  const auto next = [&](const Box & region)
  {
    OpenCLBuffer & buffer = buffers[turn % 2];
    if (turn++ < 2)
    {
      buffer = queue.Allocate(input.Pixel.Bytes(input.Region.Hull(output.Region)));
    }
    return DeviceImage(buffer, input.Pixel, region);
  };

  DeviceImage image = input;
  const std::vector<unsigned int> axes = AxesToPass(m_Radius);
  for (const unsigned int axis : axes)
  {
    AxisPass pass(image.Region, output.Region, axis);
    const auto result = [&] { return axis == axes.back() ? output : next(pass.Output); };

    // A GPU's items must read side by side, which they cannot while each walks along x.
    const bool transposes = axis == 0 && !queue.Capabilities().IsCpu && queue.Capabilities().LocalMemory >= TileBytes;
    if (transposes)
    {
      const DeviceImage columns = next(image.Region);
      Transpose(queue, image, pass.Length, columns);
      image = columns;
      std::swap(pass.Lines, pass.Blocks);
    }
    const std::int64_t width = pass.Lines % this->PacketKeys() == 0 ? this->PacketKeys() : 1;
    const Box grid = pass.Grid(width, 2 * m_Radius[axis] + 1);
    const DeviceImage target = transposes ? next(pass.Output) : result();
    queue.Kernel({ "ExtremumLines", this->TypeDefines().Set("WIDTH", width) },
                 "lines")(grid.Pixels(),
                          image,
                          target,
                          ToInt4(grid.Size),
                          pass.Length,
                          pass.OutputLength,
                          pass.Start,
                          static_cast<cl_int>(m_Radius[axis]),
                          m_Boundary,
                          this->Flip());
    image = transposes ? result() : target;
    if (transposes)
    {
      Transpose(queue, target, pass.Lines, image);
    }
  }
}

void Extremum::LaunchRuns(const Queue & queue, const DeviceImage & input, const DeviceImage & output) const
{
  const std::int64_t team = queue.Capabilities().IsCpu ? 1 : 32;
  const std::int64_t batch = queue.Capabilities().IsCpu ? 64 : LargestBatch;
  KernelSource source("ExtremumRuns", this->TypeDefines().Set("TEAM", team).Set("BATCH", batch).Set("SPAN", Span));

  source.Defines.Set("PACKET_KEYS", this->PacketKeys());
  const Box padded = PaddedForRuns(output.Region, m_Radius, this->PacketKeys());
  // Joins make whole batches. What they make from the keys past the end is never used.
  const std::int64_t capacity = padded.Pixels() + LargestBatch;
  const auto allocate = [&](std::int64_t used)
  {
    OpenCLBuffer buffer = queue.Allocate(capacity * input.Pixel.Size());
    queue.Kernel(source, "clearTail")(capacity - used, buffer, cl_long{ used }, static_cast<cl_int>(capacity - used));
    return buffer;
  };
  OpenCLBuffer keys = allocate(padded.Pixels());
  const Box paddedGrid = GridOf(padded, { Span, 1, 1, 1 });
  queue.Kernel(source, "pad")(paddedGrid.Pixels() * team,
                              input,
                              keys,
                              input.Size4(),
                              ToInt4(padded.OffsetIn(input.Region)),
                              ToInt4(padded.Size),
                              ToInt4(paddedGrid.Size),
                              m_Boundary,
                              this->Flip());

  // The rows of the runs, by their length and their first column.
  std::map<std::pair<std::int64_t, std::int64_t>, std::vector<cl_long>> rowsOf;
  const std::int64_t centre = OffsetOf(m_Radius, padded.Size);
  for (const ElementRun & run : m_Element->Runs)
  {
    const std::int64_t column = m_Radius[0] + run.Start[0];
    rowsOf[{ run.Length, column }].push_back(centre + OffsetOf(run.Start, padded.Size) - column);
  }

  const auto join = [&](const OpenCLBuffer & from,
                        const OpenCLBuffer & target,
                        const std::vector<cl_long> & shifts,
                        bool adds,
                        std::int64_t count,
                        bool isByRows = false)
  {
    const bool takesPackets = isByRows && team > 1;
    const std::int64_t items = takesPackets ? batch / this->PacketKeys() : team;
    const auto reads = static_cast<std::int64_t>(shifts.size());
    const std::int64_t batches = DivideUp(count, batch);
    source.ItemsPerLaunch = std::clamp<std::int64_t>(ReadsPerLaunch / reads / batch * items, 1024, 1 << 30);
    queue.Kernel(source, takesPackets ? "joinRows" : "join")(batches * items,
                                                             from,
                                                             target,
                                                             queue.Table(shifts),
                                                             static_cast<cl_int>(reads),
                                                             adds,
                                                             static_cast<cl_int>(batches));
  };
  const auto joined = [&](const std::vector<cl_long> & shifts)
  {
    OpenCLBuffer target = allocate(padded.Pixels() - shifts.back());
    join(keys, target, shifts, false, padded.Pixels() - shifts.back());
    return target;
  };
  const OpenCLBuffer result = queue.Allocate(capacity * input.Pixel.Size());
  bool hasResult = false;
  const auto add = [&](const OpenCLBuffer & from, const std::vector<cl_long> & shifts, bool isByRows)
  {
    if (!shifts.empty())
    {
      join(from, result, shifts, std::exchange(hasResult, true), padded.Pixels() - 2 * centre, isByRows);
    }
  };

  // Each key stands for a stretch of its row.
  std::int64_t stretch = 1;
  std::vector<cl_long> waiting;
  for (const auto & [run, rows] : rowsOf)
  {
    const auto [length, column] = run;
    while (2 * stretch <= length)
    {
      add(keys, std::exchange(waiting, {}), false);
      const std::vector<cl_long> shifts = 4 * stretch <= length
                                            ? std::vector<cl_long>{ 0, stretch, 2 * stretch, 3 * stretch }
                                            : std::vector<cl_long>{ 0, stretch };
      keys = joined(shifts);
      stretch += shifts.back();
    }
    if (rows.size() >= FewestSharedRuns)
    {
      add(joined({ column, column + length - stretch }), rows, true);
      continue;
    }
    for (const cl_long row : rows)
    {
      waiting.push_back(row + column);
      waiting.insert(waiting.end(), length > stretch ? 1 : 0, row + column + length - stretch);
    }
  }
  add(keys, waiting, false);

  const Box grid = GridOf(output.Region, { Span, 1, 1, 1 });
  queue.Kernel(source, "crop")(
    grid.Pixels() * team, result, output, ToInt4(padded.Size), output.Size4(), ToInt4(grid.Size), this->Flip());
}
} // namespace itk::ocl::detail
