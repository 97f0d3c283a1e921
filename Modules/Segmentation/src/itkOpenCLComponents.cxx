#include "itkOpenCLComponents.h"

#include "itkOpenCLScan.h"

namespace itk::ocl::detail
{
namespace
{
/** The rows that touch a row and come before it. */
std::vector<cl_int4> EarlierRows(const Box & region, bool isFullyConnected)
{
  std::vector<cl_int4> rows;
  for (std::int64_t i = 12; i >= 0; --i)
  {
    const Extent offset{ 0, i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1 };
    bool exists = true;
    for (unsigned int axis = 1; axis < Axes; ++axis)
    {
      exists = exists && (offset[axis] == 0 || region.Size[axis] > 1);
    }
    if (exists && (isFullyConnected || std::count(offset.begin(), offset.end(), 0) == Axes - 1))
    {
      rows.push_back(ToInt4(offset));
    }
  }
  return rows;
}

/** Scans counts that end with a zero, and gives their total. */
cl_uint ScanToTotal(const Queue & queue, const OpenCLBuffer & counts)
{
  ExclusiveScan(queue, counts);
  return queue.Read<cl_uint>(counts, 1, counts.GetSize() / sizeof(cl_uint) - 1).front();
}

/** The pixels that an item paints. */
std::int64_t PaintedRun(ScalarType type)
{
  return std::max<std::int64_t>(4, 16 / static_cast<std::int64_t>(SizeOf(type)));
}

KernelSource PaintSource(ScalarType type, bool keeps)
{
  return { "PaintRuns", OpenCLDefines().SetType("OUTPUT", type).Set("RUN", PaintedRun(type)).Set("KEEPS", keeps) };
}
} // namespace

Components::Components(Queue queue, BitImage mask, bool isFullyConnected)
  : m_Queue(std::move(queue))
  , m_Mask(std::move(mask))
{
  const KernelSource source("JoinRuns");
  const cl_int words = m_Mask.Words();
  m_RunsBefore = m_Queue.Allocate((words + 1) * sizeof(cl_uint));
  m_Queue.Kernel(source, "countRuns")(words + 1, m_Mask, m_RunsBefore, m_Mask.Grid().s[0], words);
  const auto runs = static_cast<cl_int>(ScanToTotal(m_Queue, m_RunsBefore));

  const OpenCLBuffer parents = m_Queue.Allocate(runs * sizeof(cl_uint));
  const std::vector<cl_int4> rows = EarlierRows(m_Mask.Region, isFullyConnected);
  m_Queue.Kernel(source, "separateRuns")(runs, parents, runs);
  m_Queue.Kernel(source, "joinRuns")(words,
                                     m_Mask,
                                     m_RunsBefore,
                                     parents,
                                     m_Queue.Table(rows),
                                     static_cast<cl_int>(rows.size()),
                                     m_Mask.Grid(),
                                     isFullyConnected);

  const std::int64_t blocks = DivideUp(runs, 32) + 1;
  const OpenCLBuffer rootsBefore = m_Queue.Allocate(blocks * sizeof(cl_uint));
  m_RootBits = m_Queue.Allocate(blocks * sizeof(cl_uint));
  m_Queue.Kernel(source, "markRoots")(blocks, parents, m_RootBits, rootsBefore, runs);
  m_Count = ScanToTotal(m_Queue, rootsBefore);
  m_Ranks = m_Queue.Allocate(runs * sizeof(cl_uint));
  m_Queue.Kernel(source, "rankRuns")(runs, parents, m_RootBits, rootsBefore, m_Ranks, runs);
}

BufferSizes Components::Temporaries(const Box & region)
{
  const std::int64_t words = BitImage::WordsFor(region) + 1;
  const std::int64_t runs = DivideUp(region.Size[0], 2) * region.Size[1] * region.Size[2] * region.Size[3];
  const std::int64_t blocks = DivideUp(runs, 32) + 1;
  BufferSizes sizes = ScanTemporaries(std::max(words, blocks));
  for (const std::int64_t count : { words, words, runs, runs, blocks, blocks })
  {
    sizes.push_back(count * sizeof(cl_uint));
  }
  sizes.push_back(13 * sizeof(cl_int4));
  return sizes;
}

void Components::Paint(const DeviceImage & output, const Scalar & background) const
{
  this->Paint(output, background, {});
}

void Components::Paint(const DeviceImage & output,
                       const Scalar & background,
                       const OpenCLBuffer & table,
                       const OpenCLBuffer & kept) const
{
  const std::int64_t run = PaintedRun(output.Pixel.Type);
  const cl_uint skipped = background.FitsIn(ScalarType::UInt32) ? background.As<cl_uint>() : CL_UINT_MAX;
  m_Queue.Kernel(PaintSource(output.Pixel.Type, kept.GetSize() > 0),
                 "paintRuns")(DivideUp(output.Scalars(), run),
                              m_Mask,
                              m_RunsBefore,
                              m_Ranks,
                              table,
                              output,
                              output.Size4(),
                              m_Mask.Grid(),
                              ToInt4(output.Region.OffsetIn(m_Mask.Region)),
                              skipped,
                              background.CastTo(output.Pixel.Type),
                              kept,
                              static_cast<cl_int>(m_Mask.Region.Size[0]));
}

OpenCLBuffer Components::Seeded(const BitImage & seeds) const
{
  OpenCLBuffer flags = m_Queue.Allocate(m_Count * sizeof(cl_uint));
  m_Queue.Fill(flags, cl_uint{ 0 });
  m_Queue.Kernel({ "SeedRuns" }, "findSeeded")(
    m_Mask.Words(), m_Mask, m_RunsBefore, m_Ranks, seeds, flags, m_Mask.Grid().s[0], m_Mask.Words());
  return flags;
}

OpenCLBuffer Components::TableOf(const OpenCLBuffer & flags, const Scalar & on, const Scalar & off) const
{
  OpenCLBuffer table = m_Queue.Allocate(m_Count * SizeOf(on.Type()));
  m_Queue.Kernel(PaintSource(on.Type(), false),
                 "chooseLabels")(m_Count, flags, table, on, off, static_cast<cl_int>(m_Count));
  return table;
}

std::vector<std::uint32_t> Components::FirstPixels() const
{
  const OpenCLBuffer pixels = m_Queue.Allocate(m_Count * sizeof(cl_uint));
  m_Queue.Kernel({ "FirstPixels" }, "firstPixels")(m_Mask.Words(),
                                                   m_Mask,
                                                   m_RunsBefore,
                                                   m_RootBits,
                                                   m_Ranks,
                                                   pixels,
                                                   m_Mask.Grid().s[0],
                                                   m_Mask.Words(),
                                                   static_cast<cl_int>(m_Mask.Region.Size[0]));
  return m_Queue.Read<std::uint32_t>(pixels, m_Count);
}
} // namespace itk::ocl::detail
