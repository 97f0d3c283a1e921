#include "itkOpenCLComponents.h"

#include "itkOpenCLNumbering.h"

namespace itk::ocl::detail
{
namespace
{
/** The words that an item of NumberRuns.cl takes at a time. */
constexpr std::int64_t WordsPerPlace = 4;

/** The pixels that an item paints. */
std::int64_t PaintedRun(ScalarType type)
{
  return std::max<std::int64_t>(8, 16 / static_cast<std::int64_t>(SizeOf(type)));
}

KernelSource PaintSource(ScalarType type, bool keeps)
{
  return { "PaintRuns", OpenCLDefines().SetType("OUTPUT", type).Set("RUN", PaintedRun(type)).Set("KEEPS", keeps) };
}
} // namespace

cl_uint EarlierRows(const Box & region, bool isFullyConnected)
{
  cl_uint rows = 0;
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
      rows |= 1U << i;
    }
  }
  return rows;
}

Components::Components(Queue queue, BitImage mask, bool isFullyConnected)
  : m_Queue(std::move(queue))
  , m_Mask(std::move(mask))
{
  KernelSource source("NumberRuns", OpenCLDefines().Set("WORDS", WordsPerPlace));
  source.GroupSize = Numbering::GroupSize(m_Queue.Capabilities());
  const cl_int words = m_Mask.Words();
  const cl_int pitch = m_Mask.Grid().s[0];
  const Numbering starts(m_Queue, source, DivideUp(words, WordsPerPlace));
  starts.Launch("countRuns", { m_Mask, pitch, words });
  const auto runs = static_cast<cl_int>(starts.Total());

  m_RunsBefore = m_Queue.Allocate(words * sizeof(cl_uint));
  const OpenCLBuffer parents = m_Queue.Allocate(runs * sizeof(cl_uint));
  starts.Launch("numberRuns", { m_Mask, pitch, words, m_RunsBefore, parents });
  m_Queue.Kernel({ "JoinRuns" }, "joinRuns")(words,
                                             m_Mask,
                                             m_RunsBefore,
                                             parents,
                                             EarlierRows(m_Mask.Region, isFullyConnected),
                                             m_Mask.Grid(),
                                             isFullyConnected);

  const std::int64_t blocks = DivideUp(runs, 32);
  const OpenCLBuffer rootsBefore = m_Queue.Allocate(blocks * sizeof(cl_uint));
  m_RootBits = m_Queue.Allocate(blocks * sizeof(cl_uint));
  m_Ranks = m_Queue.Allocate(runs * sizeof(cl_uint));
  m_Roots = std::make_shared<Numbering>(m_Queue, source, blocks);
  m_Roots->Launch("markRoots", { parents, runs, m_RootBits });
  m_Roots->Launch("numberRoots", { m_RootBits, rootsBefore });
  m_Queue.Kernel({ "JoinRuns" }, "rankRuns")(runs, parents, m_RootBits, rootsBefore, m_Ranks, runs);
}

BufferSizes Components::Temporaries(const Box & region)
{
  const std::int64_t words = BitImage::WordsFor(region);
  const std::int64_t runs = DivideUp(region.Size[0], 2) * region.Size[1] * region.Size[2] * region.Size[3];
  const std::int64_t blocks = DivideUp(runs, 32);
  BufferSizes sizes{ Numbering::Bytes(DivideUp(words, WordsPerPlace)), Numbering::Bytes(blocks) };
  for (const std::int64_t count : { words, words, runs, runs, blocks, blocks })
  {
    sizes.push_back(count * sizeof(cl_uint));
  }
  return sizes;
}

std::uint32_t Components::Count() const
{
  if (!m_Count)
  {
    m_Count = static_cast<std::uint32_t>(m_Roots->Total());
  }
  return *m_Count;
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
                              kept);
}

OpenCLBuffer Components::Seeded(const BitImage & seeds) const
{
  OpenCLBuffer flags = m_Queue.Allocate(this->Count() * sizeof(cl_uint));
  m_Queue.Fill(flags, cl_uint{ 0 });
  m_Queue.Kernel({ "SeedRuns" }, "findSeeded")(
    m_Mask.Words(), m_Mask, m_RunsBefore, m_Ranks, seeds, flags, m_Mask.Grid().s[0], m_Mask.Words());
  return flags;
}

OpenCLBuffer Components::TableOf(const OpenCLBuffer & flags, const Scalar & on, const Scalar & off) const
{
  OpenCLBuffer table = m_Queue.Allocate(this->Count() * SizeOf(on.Type()));
  m_Queue.Kernel(PaintSource(on.Type(), false),
                 "chooseLabels")(this->Count(), flags, table, on, off, static_cast<cl_int>(this->Count()));
  return table;
}

std::vector<std::uint32_t> Components::FirstPixels() const
{
  const OpenCLBuffer pixels = m_Queue.Allocate(this->Count() * sizeof(cl_uint));
  m_Queue.Kernel({ "FirstPixels" }, "firstPixels")(m_Mask.Words(),
                                                   m_Mask,
                                                   m_RunsBefore,
                                                   m_RootBits,
                                                   m_Ranks,
                                                   pixels,
                                                   m_Mask.Grid().s[0],
                                                   m_Mask.Words(),
                                                   static_cast<cl_int>(m_Mask.Region.Size[0]));
  return m_Queue.Read<std::uint32_t>(pixels, this->Count());
}
} // namespace itk::ocl::detail
