#include "itkOpenCLLabelSurfaces.h"

#include "itkMultiThreaderBase.h"
#include "itkOpenCLItemGrid.h"
#include "itkOpenCLLabelMeasures.h"

#include <atomic>
#include <bitset>
#include <cmath>
#include <utility>

namespace itk::ocl::detail
{
namespace
{
using Patch = LabelSurfaces::Patch;

constexpr std::size_t LeafPatches = 4;

/** The patches of one launch, which keep it clear of display watchdogs. */
constexpr std::size_t MostPatches = 1 << 19;

std::size_t LeavesFor(std::size_t patches)
{
  std::size_t leaves = 1;
  while (leaves * LeafPatches < patches)
  {
    leaves *= 2;
  }
  return leaves;
}

std::size_t SurfacePixels(const Patch & patch)
{
  return std::bitset<64>(patch.Surface).count();
}

/** Labels differ widely in size, so each thread takes the next few when it is free. */
void ShareOut(std::size_t count, const std::function<void(std::size_t)> & work)
{
  const auto threader = MultiThreaderBase::New();
  const std::size_t few = count / 1024 + 1;
  std::atomic<std::size_t> next{ 0 };
  const auto take = [&](SizeValueType /*thread*/)
  {
    for (std::size_t first = 0; (first = next.fetch_add(few)) < count;)
    {
      for (std::size_t i = first; i < std::min(first + few, count); ++i)
      {
        work(i);
      }
    }
  };
  threader->ParallelizeArray(0, std::min<std::size_t>(count, threader->GetMaximumNumberOfThreads()), take, nullptr);
}

HostArray<Patch> ListPatches(const Queue & queue, const DeviceImages & images, const Box & core, const Box & image)
{
  const DeviceImage & labels = images.front();
  const Box grid = GridOf(core, { 4, 4, 4, 1 });
  // A single slice has no surface towards the slices that are not there.
  const Extent reach{ 1, image.Size[1] > 1 ? 1 : 0, image.Size[2] > 1 ? 1 : 0, image.Size[3] > 1 ? 1 : 0 };
  return { queue,
           ListOf(queue,
                  queue.Kernel({ "ListPatches", OpenCLDefines().SetType("LABEL", labels.Pixel.Type) }, "listPatches"),
                  grid.Pixels(),
                  sizeof(Patch),
                  { labels,
                    images.size() > 1 ? OpenCLBuffer(images[1]) : OpenCLBuffer(),
                    labels.Size4(),
                    ToInt4(core.OffsetIn(labels.Region)),
                    ToInt4(core.Size),
                    ToInt4(core.OffsetIn(image)),
                    ToInt4(grid.Size),
                    ToInt4(reach) }) };
}

/** Orders a set's patches, by halving each node along its longest side. */
struct TreeBuilder
{
  /** The node has `span` leaves, from `leaf`. */
  void Build(std::size_t node, std::size_t leaf, std::size_t span) const
  {
    const auto at = [&](std::size_t number) { return Patches + Count * number / Leaves; };
    auto & [low, high] = Boxes[node];
    std::copy_n(at(leaf)->Corner, Axes, low.s);
    high = low;
    std::for_each(at(leaf),
                  at(leaf + span),
                  [&box = Boxes[node]](const Patch & patch)
                  {
                    for (unsigned int axis = 0; axis < Axes; ++axis)
                    {
                      box[0].s[axis] = std::min(box[0].s[axis], patch.Corner[axis]);
                      box[1].s[axis] = std::max(box[1].s[axis], patch.Corner[axis]);
                    }
                  });
    std::array<double, Axes> sides{};
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      sides[axis] = (high.s[axis] - low.s[axis]) * Info.Spacing[axis];
      high.s[axis] += axis < 3 && Info.Largest.Size[axis] > 1 ? 3 : 0;
    }
    if (span > 1)
    {
      const auto longest = std::max_element(sides.begin(), sides.end()) - sides.begin();
      std::nth_element(at(leaf),
                       at(leaf + span / 2),
                       at(leaf + span),
                       [longest](const Patch & a, const Patch & b) { return a.Corner[longest] < b.Corner[longest]; });
      this->Build(2 * node, leaf, span / 2);
      this->Build(2 * node + 1, leaf + span / 2, span / 2);
    }
  }

  Patch * Patches;
  std::size_t Count;
  std::size_t Leaves;
  LabelSurfaces::Bounds * Boxes;
  const ImageInfo & Info;
};

/** Squares are counted in the first spacing. In cubic pixels they are whole numbers, which a float holds exactly unless
 * the image is long. */
ScalarType TypeOfSquares(const ImageInfo & info, const Capabilities & caps)
{
  double diagonal = 0;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    const auto length = static_cast<double>(info.Largest.Size[axis]);
    diagonal += length > 1 && info.Spacing[axis] != info.Spacing[0] ? HUGE_VAL : length * length;
  }
  return diagonal <= 0x1p24 ? ScalarType::Float : caps.RealType();
}

template <typename T>
OpenCLBuffer UploadRange(const Queue & queue, const HostArray<T> & values, std::size_t first, std::size_t end)
{
  OpenCLBuffer buffer = queue.Allocate((end - first) * sizeof(T));
  queue.Write(buffer, values.begin() + first, buffer.GetSize());
  return buffer;
}
} // namespace

LabelSurfaces::LabelSurfaces(Evaluator & evaluator,
                             const Nodes & images,
                             const std::vector<std::vector<std::uint64_t>> & keys)
  : m_Evaluator(evaluator)
  , m_Info(images.front()->Info())
  , m_Sides(images.size())
  , m_Starts(m_Sides * keys.front().size() + 1)
  , m_OnSurface(m_Starts.size() - 1)
{
  if (!m_OnSurface.empty())
  {
    this->List(images, keys);
    this->Plant();
  }
}

void LabelSurfaces::List(const Nodes & images, const std::vector<std::vector<std::uint64_t>> & keys)
{
  const std::size_t unwanted = m_OnSurface.size();
  std::vector<HostArray<Patch>> lists;
  std::mutex mutex;
  for (std::size_t side = 0; side < m_Sides; ++side)
  {
    const std::vector<std::uint64_t> & own = keys[side];
    const auto findSet = [&](Patch & patch)
    {
      const std::size_t slot = std::lower_bound(own.begin(), own.end(), patch.Key) - own.begin();
      patch.Key = slot < own.size() && own[slot] == patch.Key ? slot * m_Sides + side : unwanted;
    };
    const std::size_t earlier = lists.size();
    PassWithNeighbours(
      m_Evaluator,
      m_Sides == 1 ? images : Nodes{ images[side], Agreement(images[0], images[1]) },
      [](std::int64_t pixels, const Capabilities &) { return ListTemporaries(pixels, pixels * sizeof(Patch)); },
      [&] { lists.resize(earlier); },
      [&](const Queue & queue, const Box & core, const DeviceImages & tiles)
      {
        const HostArray<Patch> list = ListPatches(queue, tiles, core, m_Info.Largest);
        const std::lock_guard lock(mutex);
        InRanges(list.Size,
                 [&](std::size_t first, std::size_t end)
                 { std::for_each(list.begin() + first, list.begin() + end, findSet); });
        lists.push_back(list);
      });
  }

  std::vector<std::size_t> next(unwanted + 1);
  for (const HostArray<Patch> & list : lists)
  {
    std::for_each(list.begin(), list.end(), [&](const Patch & patch) { ++next[patch.Key]; });
  }
  for (std::size_t set = 0; set < unwanted; ++set)
  {
    m_Starts[set + 1].Patch = m_Starts[set].Patch + std::exchange(next[set], m_Starts[set].Patch);
  }
  m_Patches = { m_Evaluator.MainQueue(), m_Starts.back().Patch };
  for (const HostArray<Patch> & list : lists)
  {
    for (const Patch & patch : list)
    {
      if (patch.Key != unwanted)
      {
        m_Patches[next[patch.Key]++] = patch;
      }
    }
  }
}

void LabelSurfaces::Plant()
{
  const auto patchesOf = [&](std::size_t set) { return m_Patches.begin() + m_Starts[set].Patch; };
  ShareOut(
    m_OnSurface.size(),
    [&](std::size_t set)
    {
      Patch * end =
        std::partition(patchesOf(set), patchesOf(set + 1), [](const Patch & patch) { return patch.Surface != 0; });
      m_OnSurface[set] = end - patchesOf(set);
      std::for_each(patchesOf(set), end, [&](const Patch & patch) { m_Starts[set + 1].Pixel += SurfacePixels(patch); });
    });
  for (std::size_t set = 0; set < m_OnSurface.size(); ++set)
  {
    m_Starts[set + 1].Box = m_Starts[set].Box + 2 * LeavesFor(m_OnSurface[set]);
    m_Starts[set + 1].Pixel += m_Starts[set].Pixel;
  }
  m_Boxes = { m_Evaluator.MainQueue(), m_Starts.back().Box };
  ShareOut(
    m_OnSurface.size(),
    [&](std::size_t set)
    {
      const std::size_t leaves = LeavesFor(m_OnSurface[set]);
      TreeBuilder{ patchesOf(set), m_OnSurface[set], leaves, &m_Boxes[m_Starts[set].Box], m_Info }.Build(1, 0, leaves);
    });
}

void LabelSurfaces::Search(bool listsDistances, const Visitor & visit) const
{
  const Queue & queue = m_Evaluator.MainQueue();
  const std::lock_guard lock(queue.BudgetMutex());
  const std::uint64_t room =
    std::min<std::uint64_t>({ queue.AvailableBytes() / 2, queue.Capabilities().MaximumAllocation, 1 << 28 });
  const auto before = [&](std::size_t set)
  { return m_Starts[set].Patch * sizeof(Patch) + m_Starts[set].Box * sizeof(Bounds); };
  for (std::size_t first = 0, end = 0; first < m_OnSurface.size(); first = end)
  {
    end = first + m_Sides;
    while (end < m_OnSurface.size() && before(end + m_Sides) - before(first) <= room)
    {
      end += m_Sides;
    }
    this->SearchBatch(first, end, listsDistances, visit);
  }
}

void LabelSurfaces::SearchBatch(std::size_t first, std::size_t end, bool listsDistances, const Visitor & visit) const
{
  const Start base = m_Starts[first];
  const std::size_t count = m_Starts[end].Patch - base.Patch;
  Patch * const own = m_Patches.begin() + base.Patch;
  std::vector<cl_int4> sets(end - first);
  ShareOut(sets.size(),
           [&](std::size_t set)
           {
             const Start & start = m_Starts[first + set];
             const std::size_t onSurface = m_OnSurface[first + set];
             sets[set] = ToInt4({ std::int64_t(start.Patch - base.Patch),
                                  std::int64_t(onSurface),
                                  std::int64_t(LeavesFor(onSurface)),
                                  std::int64_t(start.Box - base.Box) });
             cl_ulong key = cl_ulong{ set } << 32 | (start.Pixel - base.Pixel);
             for (std::size_t patch = start.Patch; patch < m_Starts[first + set + 1].Patch; ++patch)
             {
               m_Patches[patch].Key = std::exchange(key, key + SurfacePixels(m_Patches[patch]));
             }
           });

  const Queue & queue = m_Evaluator.MainQueue();
  const ScalarType real = TypeOfSquares(m_Info, queue.Capabilities());
  const std::size_t size = SizeOf(real);
  const std::size_t pixels = listsDistances ? m_Starts[end].Pixel - base.Pixel : 0;
  const auto pixelAt = [&](std::size_t patch) -> std::size_t
  { return listsDistances && patch < count ? static_cast<cl_uint>(own[patch].Key) : pixels; };
  std::vector<double> weights(Axes);
  std::transform(m_Info.Spacing.begin(),
                 m_Info.Spacing.end(),
                 weights.begin(),
                 [&](double spacing) { return std::pow(spacing / m_Info.Spacing[0], 2); });
  const OpenCLBuffer patches = UploadRange(queue, m_Patches, base.Patch, m_Starts[end].Patch);
  const OpenCLBuffer boxes = UploadRange(queue, m_Boxes, base.Box, m_Starts[end].Box);
  const OpenCLBuffer setTable = queue.Table(sets);
  const OpenCLBuffer weightTable = queue.RealTable(weights, real);
  const OpenCLBuffer floors = queue.Table(std::vector<cl_uint>(sets.size()));
  KernelSource source("SearchPatches", OpenCLDefines().SetType("REAL", real).Set("FARTHEST", m_Sides == 1));
  source.ItemsPerLaunch = MostPatches;
  const OpenCLKernel kernel = queue.Kernel(source, "searchPatches");
  const HostArray<char> largest(queue, count * size);
  const HostArray<char> squares(queue, pixels * size);
  const std::size_t most = std::clamp<std::uint64_t>(queue.AvailableBytes() / 2 / (65 * size), 1, MostPatches);
  for (std::size_t from = 0, to = 0; from < count; from = to)
  {
    to = std::min(from + most, count);
    const OpenCLBuffer someLargest = queue.Allocate((to - from) * size);
    const OpenCLBuffer someSquares = queue.Allocate((pixelAt(to) - pixelAt(from)) * size);
    kernel(to - from,
           patches,
           setTable,
           boxes,
           weightTable,
           floors,
           cl_int(from),
           cl_int(to - from),
           someLargest,
           listsDistances ? someSquares : OpenCLBuffer(),
           cl_uint(pixelAt(from)));
    queue.Read(someLargest, largest.begin() + from * size, someLargest.GetSize());
    queue.Read(someSquares, squares.begin() + pixelAt(from) * size, someSquares.GetSize());
    m_Evaluator.Advance(0.05);
  }

  const auto finish = [&](auto zero, std::size_t set)
  {
    using Real = decltype(zero);
    const auto length = [unit = m_Info.Spacing[0]](double square) { return unit * std::sqrt(square); };
    const auto * maxima = reinterpret_cast<const Real *>(largest.begin());
    const auto * all = reinterpret_cast<const Real *>(squares.begin());
    const std::size_t from = m_Starts[set].Patch - base.Patch;
    const std::size_t to = m_Starts[set + 1].Patch - base.Patch;
    std::vector<double> distances(pixelAt(to) - pixelAt(from));
    std::transform(all + pixelAt(from), all + pixelAt(to), distances.begin(), length);
    visit(set, length(*std::max_element(maxima + from, maxima + to)), distances);
  };
  ShareOut(sets.size() / m_Sides,
           [&](std::size_t pair)
           {
             for (std::size_t set = first + pair * m_Sides; set < first + (pair + 1) * m_Sides; ++set)
             {
               real == ScalarType::Float ? finish(0.0F, set) : finish(0.0, set);
             }
           });
}
} // namespace itk::ocl::detail
