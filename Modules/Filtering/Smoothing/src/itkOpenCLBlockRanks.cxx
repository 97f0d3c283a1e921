#include "itkOpenCLBlockRanks.h"

#include "itkOpenCLInterruption.h"
#include "itkOpenCLItemGrid.h"

namespace itk::ocl::detail
{
namespace
{
/** The powers of two between which a block's pixels lie, with its halo. */
constexpr int LeastBlockBits = 10;
constexpr int MostBlockBits = 18;

/** RUN in the kernel. */
constexpr std::int64_t RanksPerItem = 4;

/** The sorted pixels of one launch. On a GPU they stay in the cache. */
constexpr std::int64_t SortedPerLaunch = 1 << 24;

int BitsFor(std::int64_t count)
{
  int bits = 0;
  while (std::int64_t{ 1 } << bits < count)
  {
    ++bits;
  }
  return bits;
}

/** How the output is cut into blocks, and what one needs. */
struct RankBlocks
{
  RankBlocks(const Extent & block, const Extent & radius, std::size_t keySize, const Capabilities & caps)
    : Block(block)
    , Side(Box{ {}, block }.Padded(radius).Size)
  {
    int bits = 0;
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      Shifts[axis] = bits;
      bits += BitsFor(Side[axis]);
      UsedAxes = Side[axis] > 1 ? std::max(axis + 1, 2U) : UsedAxes;
    }
    for (unsigned int axis = 0; axis < UsedAxes; ++axis)
    {
      Rows += Side[axis] + 1;
    }
    const std::int64_t pixels = Product(Side, 0, Axes);
    Count = caps.IsCpu ? DivideUp(pixels, 512) * 512 : std::int64_t{ 1 } << std::max(BitsFor(pixels), LeastBlockBits);
    EntrySize = 8 * static_cast<int>(keySize) + bits < 32 ? 4 : keySize <= 4 ? 8 : 16;
    GroupSize =
      caps.IsCpu ? 1 : std::min<std::int64_t>({ 256, Count / 16, static_cast<std::int64_t>(caps.MaximumGroupSize) });
    const std::uint64_t local = caps.LocalMemory - std::min<std::uint64_t>(caps.LocalMemory, 256);
    SortsLocally = !caps.IsCpu && static_cast<std::uint64_t>(Count + Count / 16) * EntrySize <= local;
    while (Quads > 1 && this->RowBytes() > local)
    {
      Quads /= 2;
    }
    IsPossible = pixels <= 1 << MostBlockBits && (caps.IsCpu ? Rows <= 2048 : this->RowBytes() <= local);
  }

  /** An odd pitch keeps neighbouring rows in different banks. */
  std::uint64_t RowBytes() const { return Rows * (Quads | 1) * sizeof(cl_uint4); }

  std::int64_t Groups() const { return DivideUp(GridOf({ {}, Block }, { 1, RanksPerItem, 1, 1 }).Pixels(), GroupSize); }

  /** Roughly, in cycles of a core. */
  double Cost(std::size_t boxes, const Capabilities & caps) const
  {
    const auto perPixel = [&]
    {
      const auto scans = static_cast<double>(boxes);
      if (caps.IsCpu)
      {
        return 40 + static_cast<double>(Rows) / 100 + static_cast<double>(Product(Block, 0, Axes)) * scans / 60;
      }
      const double bits = BitsFor(Count);
      return bits * bits * static_cast<double>(EntrySize) / (SortsLocally ? 300 : 100) +
             static_cast<double>(this->Groups()) *
               (static_cast<double>(GroupSize) * scans / 1000 + 0.15 + static_cast<double>(Rows) / 1000);
    };
    return static_cast<double>(Count) * perPixel();
  }

  /** How many are in work at once. */
  std::int64_t Slots(const Box & output, const Capabilities & caps) const
  {
    return std::min(GridOf(output, Block).Pixels(),
                    caps.IsCpu ? std::clamp<std::int64_t>((1 << 27) / this->CpuBytes(), 2, 64)
                               : std::max<std::int64_t>(SortedPerLaunch / Count, 256));
  }

  /** Two lists to sort between, and the sets of all rows. */
  std::int64_t CpuBytes() const { return Count * 2 * EntrySize + Count / 8 * Rows; }

  Extent Block;
  Extent Side;
  /** Where each coordinate lies in a place. */
  Extent Shifts{};
  unsigned int UsedAxes = 2;
  std::int64_t Rows = 0;
  std::int64_t Count = 0;
  std::int64_t EntrySize = 0;
  std::int64_t GroupSize = 1;
  std::int64_t Quads = 8;
  bool SortsLocally = false;
  bool IsPossible = false;
};

/** A larger block shares its sorting among more pixels, and gives each of them more to scan. */
RankBlocks CheapestBlocks(const BlockRanks & ranks, const Box & output, std::size_t keySize, const Capabilities & caps)
{
  const auto total = [&](const RankBlocks & blocks)
  { return blocks.Cost(ranks.Cover.size(), caps) * static_cast<double>(GridOf(output, blocks.Block).Pixels()); };
  RankBlocks best({ 1, 1, 1, 1 }, ranks.Radius, keySize, caps);
  Extent block = best.Block;
  for (int bits = LeastBlockBits; bits <= MostBlockBits && total(best) > 0; ++bits)
  {
    // The block grows in proportion to the window, while its pixels fit.
    for (bool grows = true; grows;)
    {
      std::optional<unsigned int> shortest;
      const auto step = [&](unsigned int axis)
      { return std::min(1 + block[axis] / 64, output.Size[axis] - block[axis]); };
      const std::int64_t pixels = Box{ {}, block }.Padded(ranks.Radius).Pixels();
      for (unsigned int axis = 0; axis < Axes; ++axis)
      {
        const bool fits = pixels + pixels / (block[axis] + 2 * ranks.Radius[axis]) * step(axis) <= 1 << bits;
        if (fits && step(axis) > 0 && ranks.Radius[axis] > 0 &&
            (!shortest || block[axis] * ranks.Radius[*shortest] < block[*shortest] * ranks.Radius[axis]))
        {
          shortest = axis;
        }
      }
      grows = shortest.has_value();
      block[shortest.value_or(0)] += grows ? step(*shortest) : 0;
    }
    const RankBlocks blocks(block, ranks.Radius, keySize, caps);
    if (!blocks.IsPossible || total(blocks) > 2 * total(best))
    {
      break;
    }
    best = total(blocks) < total(best) ? blocks : best;
  }
  return best;
}
} // namespace

BlockRanks BlockRanks::ForMedian(const Extent & radius)
{
  return { radius, { Box::Around(radius) }, { Box::Around(radius) }, 0.5F, true };
}

bool BlockRanks::Fits(const Capabilities & caps) const
{
  Extent block = Radius;
  std::transform(block.begin(), block.end(), block.begin(), [](std::int64_t radius) { return 1 + radius / 4; });
  return !Cover.empty() && Box::Around(Radius).Pixels() <= 1 << MostBlockBits &&
         RankBlocks(block, Radius, 1, caps).IsPossible;
}

BufferSizes BlockRanks::Temporaries(const Box & output, PixelFormat input, const Capabilities & caps) const
{
  const RankBlocks blocks = CheapestBlocks(*this, output, input.Size(), caps);
  const std::uint64_t slots = blocks.Slots(output, caps);
  const std::uint64_t boxes = 2 * (Cover.size() + Parts.size()) * sizeof(cl_int4);
  if (caps.IsCpu)
  {
    return { slots * blocks.CpuBytes(), boxes };
  }
  return { blocks.SortsLocally ? 4 : slots * blocks.Count * blocks.EntrySize,
           boxes,
           slots * blocks.Count * sizeof(cl_uint) };
}

void BlockRanks::Launch(const Queue & queue, const DeviceImage & input, const DeviceImage & output) const
{
  const Capabilities & caps = queue.Capabilities();
  const RankBlocks blocks = CheapestBlocks(*this, output.Region, input.Pixel.Size(), caps);
  KernelSource source("BlockRanks");
  source.GroupSize = blocks.GroupSize;
  source.Defines.SetType("INPUT", input.Pixel.Type)
    .SetType("OUTPUT", output.Pixel.Type)
    .Set("ENTRY_SIZE", blocks.EntrySize);
  source.Defines.Set("AXES", blocks.UsedAxes).Set("IS_BOX", Cover.size() == 1);
  if (!caps.IsCpu)
  {
    source.Defines.Set("RUN", RanksPerItem)
      .Set("QUADS", blocks.Quads)
      .Set("LOCAL_COUNT", blocks.SortsLocally ? blocks.Count : 0);
  }

  std::vector<cl_int4> boxes;
  cl_int members = 0;
  for (const std::vector<Box> * list : { &Cover, &Parts })
  {
    for (const Box & box : *list)
    {
      boxes.insert(boxes.end(), { ToInt4(box.OffsetIn(Box::Around(Radius))), ToInt4(box.Size) });
      members += list == &Parts ? static_cast<cl_int>(box.Pixels()) : 0;
    }
  }
  const Box grid = GridOf(output.Region, blocks.Block);
  const struct
  {
    cl_int4 Size, Start, OutputSize, Block, Side, Grid, Shifts;
    cl_int Count, Covers, Parts, Members, RepeatsEdge;
    cl_float Share;
  } layout{ input.Size4(),
            ToInt4(output.Region.Padded(Radius).OffsetIn(input.Region)),
            output.Size4(),
            ToInt4(blocks.Block),
            ToInt4(blocks.Side),
            ToInt4(grid.Size),
            ToInt4(blocks.Shifts),
            static_cast<cl_int>(blocks.Count),
            static_cast<cl_int>(Cover.size()),
            static_cast<cl_int>(Parts.size()),
            members,
            RepeatsEdge,
            Share };

  const BufferSizes sizes = this->Temporaries(output.Region, input.Pixel, caps);
  const OpenCLBuffer scratch = queue.Allocate(sizes[0]);
  const OpenCLBuffer table = queue.Table(boxes);
  const OpenCLBuffer places = caps.IsCpu ? OpenCLBuffer() : queue.Allocate(sizes[2]);
  const std::int64_t slots = blocks.Slots(output.Region, caps);
  const std::int64_t round = caps.IsCpu ? std::max(SortedPerLaunch / blocks.Count, slots) : slots;
  for (std::int64_t first = 0; first < grid.Pixels(); first += round)
  {
    const auto start = static_cast<cl_int>(first);
    const auto count = static_cast<cl_int>(std::min(round, grid.Pixels() - first));
    if (first > 0 && (caps.IsCpu || !blocks.SortsLocally))
    {
      queue.Finish();
      Interruption::Check();
    }
    if (caps.IsCpu)
    {
      queue.Kernel(source, "rankBlocks")(slots, input, output, scratch, table, layout, start, start + count);
      continue;
    }
    const auto groups = static_cast<cl_int>(blocks.Groups());
    queue.Kernel(source, "sortBlocks")(count * blocks.GroupSize, input, places, scratch, layout, start);
    queue.Kernel(source, "selectRanks")(count * blocks.GroupSize * groups,
                                        input,
                                        output,
                                        places,
                                        table,
                                        layout,
                                        start,
                                        groups,
                                        OpenCLLocalMemory{ blocks.RowBytes() });
  }
}
} // namespace itk::ocl::detail
