#include "itkOpenCLBands.h"

#include <algorithm>

namespace itk::ocl::detail
{
namespace
{
/** A smaller band takes longer to queue than to download. */
constexpr std::size_t SmallestBand = std::size_t{ 4 } << 20;
constexpr std::size_t MostBands = 16;

/** The most work, halos included, over that of one tile. */
constexpr double TolerableBandOverhead = 1.1;

/** The pixels of `whole` up to the last one of `part`. */
std::int64_t PixelsUpTo(const Box & part, const Box & whole)
{
  std::int64_t pixels = 1;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    pixels += (part.End(axis) - 1 - whole.Index[axis]) * Product(whole.Size, 0, axis);
  }
  return part.IsEmpty() ? 0 : pixels;
}

/** Cuts along the slowest axis, so that each band is one block of memory. */
Tiling Cut(const Box & region, std::size_t count)
{
  Tiling bands{ region, region.Size };
  const auto slowest =
    std::find_if(bands.TileSize.rbegin(), bands.TileSize.rend() - 1, [](std::int64_t size) { return size > 1; });
  *slowest = DivideUp(*slowest, static_cast<std::int64_t>(count));
  return bands;
}

/** The step to upload meanwhile: the only one on the host. No value if a run in one tile would keep some step. */
std::optional<std::size_t> FindSource(const Schedule & schedule)
{
  const auto & steps = schedule.Steps();
  const auto inputsEnd = steps.end() - 1;
  const auto isOnHost = [](const Schedule::Step & step) { return step.Source && step.Source->Host; };
  if (std::count_if(steps.begin(), inputsEnd, isOnHost) != 1 ||
      std::any_of(steps.begin(), inputsEnd, [](const Schedule::Step & step) { return step.IsWorthKeeping(); }))
  {
    return std::nullopt;
  }
  return std::find_if(steps.begin(), inputsEnd, isOnHost) - steps.begin();
}

/** The most bands that add little work, fit beside the whole input and output, and let the first one start early. */
std::optional<Tiling> ChooseBands(const Queue & queue,
                                  const Schedule & schedule,
                                  std::size_t source,
                                  const HostImage & target)
{
  const Cost whole = schedule.Measure(target.Region, queue.Capabilities());
  const Box input = schedule.Boxes(target.Region)[source];
  for (std::size_t count = std::min(MostBands, target.Pixel.Bytes(target.Region) / SmallestBand); count > 1; count /= 2)
  {
    const Tiling bands = Cut(target.Region, count);
    if (bands.Count() < 2 || 2 * whole.Peak > queue.AvailableBytes())
    {
      break;
    }
    const Box middle = bands.Tile((bands.Count() - 1) / 2);
    const double share = static_cast<double>(middle.Pixels()) / static_cast<double>(target.Region.Pixels());
    if (schedule.Measure(middle, queue.Capabilities()).Work <= TolerableBandOverhead * share * whole.Work &&
        PixelsUpTo(schedule.Boxes(bands.Tile(0))[source], input) < input.Pixels() / 4 * 3)
    {
      return bands;
    }
  }
  return std::nullopt;
}
} // namespace

bool ComputeInBands(const OpenCLContext & context, const Schedule & schedule, const HostImage & target)
{
  const std::size_t bytes = target.Pixel.Bytes(target.Region);
  const auto source = bytes < 2 * SmallestBand ? std::nullopt : FindSource(schedule);
  const Queue queue(context);
  if (!source || !queue.IsPinned(target.Data.get(), bytes))
  {
    return false;
  }
  const auto bands = ChooseBands(queue, schedule, *source, target);
  if (!bands)
  {
    return false;
  }

  const HostImage & host = *schedule.Steps()[*source].Source->Host;
  const DeviceImage input(queue, host.Pixel, schedule.Boxes(target.Region)[*source]);
  Schedule fromDevice = schedule;
  fromDevice.SetSource(*source, input);
  const Queue downloads(context, 0, 1);
  DeviceImages outputs;
  std::size_t offset = 0;
  const auto computeWhatHasArrived = [&](std::size_t arrived)
  {
    while (outputs.size() < bands->Count())
    {
      const Box band = bands->Tile(outputs.size());
      if (static_cast<std::size_t>(PixelsUpTo(schedule.Boxes(band)[*source], input.Region)) * host.Pixel.Size() >
          arrived)
      {
        return;
      }
      outputs.push_back(fromDevice.Compute(queue, band, false, nullptr));
      downloads.DownloadPart(queue, outputs.back(), target.Data.get(), offset);
      offset += target.Pixel.Bytes(band);
    }
  };
  try
  {
    host.UploadTo(queue, input, computeWhatHasArrived);
    downloads.Finish();
  }
  catch (...)
  {
    downloads.Drain();
    throw;
  }
  return true;
}
} // namespace itk::ocl::detail
