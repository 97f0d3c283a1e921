#include "itkOpenCLLabelDistances.h"

#include "itkMultiThreaderBase.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLDistancesAt.h"
#include "itkOpenCLRunTree.h"
#include "itkOpenCLScan.h"

#include <atomic>
#include <cmath>

namespace itk::ocl::detail
{
namespace
{
/** A label this large is worth distance maps of its own, and an image has few of them. For the many others the device
 * lists the runs, and the host searches those. */
constexpr std::uint64_t LargeLabel = 1 << 20;

/** As in LabelRuns.cl. */
struct Run
{
  cl_ulong Key;
  cl_int First;
  cl_int Length;
};

constexpr int LinePixels = 64;

using Spans = std::vector<RunTree::Span>;

bool IsLarge(const LabelPair & pair)
{
  return std::max(pair[0].Count, pair[1].Count) >= LargeLabel;
}

std::vector<Run> ListRuns(const Queue & queue, const DeviceImage & labels)
{
  const cl_int width = labels.Size4().s[0];
  const auto items = static_cast<cl_int>(DivideUp(width, LinePixels) * Product(labels.Region.Size, 1, Axes));
  const auto defines = OpenCLDefines().SetType("LABEL", labels.Pixel.Type).Set("LINE", LinePixels);
  const OpenCLKernel kernel = queue.Kernel({ "LabelRuns", defines }, "listRuns");
  const OpenCLBuffer places = queue.Allocate((items + 1) * sizeof(cl_uint));
  kernel(items + 1, labels, width, items, places, OpenCLBuffer());
  ExclusiveScan(queue, places);
  const std::size_t count = queue.Read<cl_uint>(places, 1, items).front();
  if (count == 0)
  {
    return {};
  }
  const OpenCLBuffer runs = queue.Allocate(count * sizeof(Run));
  kernel(items, labels, width, items, places, runs);
  return queue.Read<Run>(runs, count);
}

void Append(Spans & spans, const Run & run, const Box & tile, const Box & image)
{
  const Extent offset = tile.OffsetIn(image);
  RunTree::Span span{};
  std::int64_t rest = run.First;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    span.First[axis] = span.Last[axis] = static_cast<std::int32_t>(offset[axis] + rest % tile.Size[axis]);
    rest /= tile.Size[axis];
  }
  span.Last[0] += run.Length - 1;
  auto before = span.First;
  --before[0];
  if (!spans.empty() && spans.back().Last == before)
  {
    spans.back().Last = span.Last;
  }
  else
  {
    spans.push_back(span);
  }
}

/** The runs of each small label in one of the two images. */
std::vector<Spans> SpansOf(Evaluator & evaluator,
                           const NodePointer & image,
                           const std::vector<LabelPair> & pairs,
                           std::size_t side)
{
  std::vector<std::uint64_t> keys(pairs.size());
  std::transform(pairs.begin(), pairs.end(), keys.begin(), [&](const LabelPair & pair) { return pair[side].Key; });
  std::vector<Spans> spans;
  std::mutex mutex;
  Reducer(evaluator, image)
    .Pass(
      [](std::int64_t pixels, const Capabilities &)
      {
        BufferSizes sizes = ScanTemporaries(pixels + 1);
        sizes.insert(sizes.end(), { (pixels + 1) * sizeof(cl_uint), pixels * sizeof(Run) });
        return sizes;
      },
      [&] { spans.assign(pairs.size(), {}); },
      [&](const Reducer::Tile & tile)
      {
        const std::vector<Run> runs = ListRuns(tile.Lane, tile.Images.front());
        const std::lock_guard lock(mutex);
        for (const Run & run : runs)
        {
          const std::size_t slot = std::lower_bound(keys.begin(), keys.end(), run.Key) - keys.begin();
          if (slot < keys.size() && keys[slot] == run.Key && !IsLarge(pairs[slot]))
          {
            Append(spans[slot], run, tile.Images.front().Region, image->Info().Largest);
          }
        }
      });
  return spans;
}

void SearchSmallLabels(Evaluator & evaluator,
                       const Nodes & images,
                       const std::vector<LabelPair> & pairs,
                       std::vector<double> & distances)
{
  std::vector<Spans> firsts = SpansOf(evaluator, images[0], pairs, 0);
  std::vector<Spans> seconds = SpansOf(evaluator, images[1], pairs, 1);
  const auto & spacing = images[0]->Info().Spacing;
  const auto threader = MultiThreaderBase::New();
  constexpr std::size_t rounds = 8;
  for (std::size_t round = 0; round < rounds; ++round)
  {
    // Labels differ widely in size, so each thread takes the next one when it is free.
    std::atomic<std::size_t> next{ round };
    const auto work = [&](SizeValueType /*thread*/)
    {
      for (std::size_t slot = 0; (slot = next.fetch_add(rounds)) < pairs.size();)
      {
        if (!IsLarge(pairs[slot]))
        {
          const RunTree first(std::move(firsts[slot]), spacing);
          const RunTree second(std::move(seconds[slot]), spacing);
          distances[slot] = std::sqrt(second.FarthestFrom(first, first.FarthestFrom(second, 0)));
        }
      }
    };
    threader->ParallelizeArray(0, threader->GetNumberOfWorkUnits(), work, nullptr);
    evaluator.Advance(0.1);
  }
}

double MapLargeLabel(Evaluator & evaluator, const Nodes & images, const LabelPair & pair)
{
  const Box hull = pair[0].Bounds.Hull(pair[1].Bounds);
  Nodes masks;
  for (std::size_t side = 0; side < 2; ++side)
  {
    const ImageInfo & info = images[side]->Info();
    Settings::Numbers region(hull.Index.begin(), hull.Index.begin() + info.Dimension);
    region.insert(region.end(), hull.Size.begin(), hull.Size.begin() + info.Dimension);
    const NodePointer mask = ApplyFormula(
      "Measure", { images[side] }, ScalarType::UInt8, { "a == label ? 1 : 0", { { "label", pair[side].Label } } });
    masks.push_back(ApplyStep(
      evaluator, "RegionOfInterest", { mask }, ScalarType::UInt8, Settings().SetNumbers("RegionOfInterest", region)));
  }
  const Summary there = DistancesBetween(evaluator, masks[0], masks[1], true);
  return std::max(there.Maximum(), DistancesBetween(evaluator, masks[1], masks[0], true).Maximum()).As<double>();
}
} // namespace

Summary DistancesBetween(Evaluator & evaluator, const NodePointer & from, const NodePointer & to, bool usesSpacing)
{
  const ScalarType real = Reducer(evaluator, to).HasDouble() ? ScalarType::Double : ScalarType::Float;
  Reducer distances(evaluator, DistancesAt(from, to, real, usesSpacing));
  return Summary::Moments(distances);
}

std::vector<double> HausdorffDistances(Evaluator & evaluator,
                                       const Nodes & images,
                                       const std::vector<LabelPair> & pairs)
{
  std::vector<double> distances(pairs.size());
  if (!std::all_of(pairs.begin(), pairs.end(), IsLarge))
  {
    SearchSmallLabels(evaluator, images, pairs, distances);
  }
  for (std::size_t slot = 0; slot < pairs.size(); ++slot)
  {
    if (IsLarge(pairs[slot]))
    {
      distances[slot] = MapLargeLabel(evaluator, images, pairs[slot]);
    }
  }
  return distances;
}
} // namespace itk::ocl::detail
