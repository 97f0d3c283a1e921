#include "itkOpenCLDeviceHistogram.h"

#include "itkOpenCLBinPartition.h"
#include "itkOpenCLChunkedReductions.h"

#include <cstring>

namespace itk::ocl::detail
{
namespace
{
/** Numbers the values of a type in ascending order, from minus to plus infinity. */
class Ranking
{
public:
  explicit Ranking(ScalarType type)
    : m_Type(type)
    , m_Sign(IsSigned(type) ? std::uint64_t{ 1 } << (8 * SizeOf(type) - 1) : 0)
  {
  }

  std::uint64_t First() const { return this->Rank(-HUGE_VAL); }
  std::uint64_t Last() const { return this->Rank(HUGE_VAL); }

  /** Of a value near `real`. */
  std::uint64_t Rank(double real) const
  {
    const Scalar value = Scalar(std::isnan(real) ? 0 : real).CastTo(m_Type);
    if (!IsReal(m_Type))
    {
      return value.As<std::uint64_t>() + m_Sign;
    }
    const std::uint64_t magnitude = m_Type == ScalarType::Float ? BitCast<std::uint32_t>(std::abs(value.As<float>()))
                                                                : BitCast<std::uint64_t>(std::abs(value.As<double>()));
    return real < 0 ? m_Sign - magnitude : m_Sign + magnitude;
  }

  Scalar Value(std::uint64_t rank) const
  {
    if (!IsReal(m_Type))
    {
      return Scalar(rank - m_Sign).CastTo(m_Type);
    }
    const std::uint64_t bits = rank < m_Sign ? m_Sign | (m_Sign - rank) : rank - m_Sign;
    return m_Type == ScalarType::Float ? Scalar(BitCast<float>(static_cast<std::uint32_t>(bits)))
                                       : Scalar(BitCast<double>(bits));
  }

private:
  template <typename TTo, typename TFrom>
  static TTo BitCast(TFrom from)
  {
    TTo to;
    std::memcpy(&to, &from, sizeof(to));
    return to;
  }

  ScalarType m_Type;
  std::uint64_t m_Sign;
};

/** The least of `low` to `high` that passes a test, which `high` and all above that least one pass. It is quick when
 * the guess is near. */
template <typename TTest>
std::uint64_t LeastPassing(std::uint64_t low, std::uint64_t high, std::uint64_t guess, const TTest & passes)
{
  std::uint64_t probe = std::clamp(guess, low, high);
  for (std::uint64_t step = 1; low < high; step += std::min(step, (high - low) / 2))
  {
    if (passes(probe))
    {
      high = probe;
      probe = high - std::min(step, (high - low) - (high - low) / 2);
    }
    else
    {
      low = probe + 1;
      probe = low + std::min(step - 1, (high - low) / 2);
    }
  }
  return low;
}

/** A greater value never falls in an earlier bin, so asking ITK for a few values around each edge settles them all. */
BinPartition Divide(const DeviceHistogram & rule, const DeviceHistogram::Histogram & histogram, ScalarType type)
{
  const Ranking ranking(type);
  const auto size = static_cast<std::int64_t>(histogram.GetSize(0));
  DeviceHistogram::Histogram::MeasurementVectorType measurement(1);
  DeviceHistogram::Histogram::IndexType index(1);
  std::int64_t recent = 0;
  const auto binOf = [&](std::uint64_t rank) -> std::int64_t
  {
    const Scalar pixel = ranking.Value(rank);
    if (const auto real = pixel.As<double>(); !(real >= rule.Lowest && real <= rule.Highest))
    {
      return real < rule.Lowest ? -1 : size;
    }
    measurement[0] = pixel.CastTo(rule.Measurement).As<double>();
    // ITK's search is slow, and leaves no doubt about a value between the edges of the bin that is being divided, or
    // the next.
    for (std::int64_t bin = recent; bin < std::min(recent + 2, size); ++bin)
    {
      if (measurement[0] > histogram.GetBinMin(0, bin) && measurement[0] < histogram.GetBinMax(0, bin))
      {
        return bin;
      }
    }
    return histogram.GetIndex(measurement, index) ? index[0] : measurement[0] < histogram.GetBinMin(0, 0) ? -1 : size;
  };

  BinPartition partition;
  std::uint64_t start = ranking.First();
  const std::uint64_t last = ranking.Last();
  const std::int64_t lastBin = binOf(last);
  for (std::int64_t bin = binOf(start); bin < size; bin = binOf(start))
  {
    if (bin >= 0)
    {
      recent = bin;
      partition.Bins.push_back(bin);
      partition.Starts.push_back(ranking.Value(start));
    }
    if (bin >= lastBin || start == last)
    {
      partition.Last = ranking.Value(last);
      break;
    }
    const double edge = bin < 0 ? std::max(rule.Lowest, histogram.GetBinMin(0, 0)) : histogram.GetBinMax(0, bin);
    start = LeastPassing(start + 1, last, ranking.Rank(edge), [&](std::uint64_t rank) { return binOf(rank) > bin; });
    partition.Last = ranking.Value(start - 1);
  }
  return partition;
}

/** The `line` of CountBins.cl. The outer bins may be of any width, so it goes through the edges between them. */
cl_float4 GuessingLine(const BinPartition & partition, const DeviceHistogram::Histogram & histogram)
{
  const std::vector<Scalar> & starts = partition.Starts;
  if (starts.size() < 3)
  {
    return {};
  }
  const bool isNarrow = SizeOf(partition.Last.Type()) <= 2;
  const auto inner = static_cast<double>(starts.size() - 2);
  const bool hasBinPerValue = isNarrow && starts.back().As<double>() - starts[1].As<double>() == inner;
  const double edge = hasBinPerValue ? starts[1].As<double>() - 0.5 : histogram.GetBinMin(0, partition.Bins[1]);
  const double width = hasBinPerValue ? 1 : (histogram.GetBinMin(0, partition.Bins.back()) - edge) / inner;
  // Within these limits nothing overflows on the host, and it does not matter whether a device keeps tiny numbers.
  if (!(width > 0x1p-60 && width < 0x1p60 && std::abs(edge) < 0x1p100))
  {
    return {};
  }
  const auto origin = static_cast<float>(edge - width / 2);
  const auto slope = static_cast<float>(1 / width);
  // The guess never falls as the value rises, so it strays most beside an edge.
  double stray = 0;
  for (std::size_t bin = 1; bin < starts.size(); ++bin)
  {
    const auto start = starts[bin].As<float>();
    const double ideal = static_cast<double>(bin) - 0.5;
    stray = std::max(
      { stray, ideal - (start - origin) * slope, (start - (isNarrow ? 1.0F : 0.0F) - origin) * slope - ideal });
  }
  const double rounding = static_cast<double>(starts.size()) * 0x1p-20;
  const auto last = static_cast<float>(std::min<std::size_t>(starts.size() - 1, 1 << 22));
  return { { origin, slope, static_cast<float>(0.5 - std::min(stray + rounding, 0.5)), last } };
}

/** On a CPU each item counts in its own row, which must be worth its clearing and reading. */
std::int64_t Rows(std::int64_t pixels, std::int64_t bins, const Capabilities & caps)
{
  return caps.IsCpu ? std::clamp<std::int64_t>(pixels / (64 * bins), 1, Reducer::MostGroups(pixels)) : 1;
}

std::vector<cl_uint> Count(const Reducer::Tile & tile, const BinPartition & partition, const cl_float4 & line)
{
  const Queue & queue = tile.Lane;
  const DeviceImage & image = tile.Images.front();
  const auto bins = static_cast<cl_int>(partition.Bins.size());
  const std::int64_t rows = std::min(Rows(image.Region.Pixels(), bins, queue.Capabilities()), tile.Groups());
  const std::size_t rowBytes = bins * sizeof(cl_uint);
  const bool isLocal = !queue.Capabilities().IsCpu && rowBytes <= queue.Capabilities().LocalMemory / 2;
  const OpenCLBuffer starts = partition.Upload(queue);
  const OpenCLBuffer counts = queue.Allocate(rows * rowBytes);
  queue.Fill(counts, cl_uint{ 0 });
  KernelSource source = tile.Source("CountBins", 1);
  source.Defines.Set("IS_LOCAL", isLocal);
  tile.Launch(
    source,
    "countBins",
    queue.Capabilities().IsCpu ? rows : tile.Groups(),
    { starts, partition.Last, bins, line, counts, OpenCLLocalMemory{ isLocal ? rowBytes : sizeof(cl_uint) } });
  return queue.Read<cl_uint>(counts, rows * bins);
}

std::vector<std::uint64_t> CountAll(Reducer & pixels, const BinPartition & partition, const cl_float4 & line)
{
  const std::size_t bins = partition.Bins.size();
  std::vector<std::uint64_t> totals;
  std::mutex mutex;
  pixels.Pass(
    [&](std::int64_t count, const Capabilities & caps)
    {
      return BufferSizes{ bins * SizeOf(pixels.PixelType()),
                          Rows(count, static_cast<std::int64_t>(bins), caps) * bins * sizeof(cl_uint) };
    },
    [&] { totals.assign(bins, 0); },
    [&](const Reducer::Tile & tile)
    {
      const std::vector<cl_uint> counts = Count(tile, partition, line);
      const std::lock_guard lock(mutex);
      for (const cl_uint * row = counts.data(); row != counts.data() + counts.size(); row += bins)
      {
        std::transform(totals.begin(), totals.end(), row, totals.begin(), std::plus<>());
      }
    });
  return totals;
}
} // namespace

BinPartition BinPartition::Of(const DeviceHistogram::Histogram & histogram, ScalarType type)
{
  return Divide({}, histogram, type);
}

OpenCLBuffer BinPartition::Upload(const Queue & queue) const
{
  return queue.Table(Starts, Last.Type());
}

void DeviceHistogram::Fill(Histogram & histogram, Reducer & pixels) const
{
  histogram.SetToZero();
  const BinPartition partition = histogram.Size() > 0 ? Divide(*this, histogram, pixels.PixelType()) : BinPartition();
  const std::size_t bins = partition.Bins.size();
  if (bins == 0)
  {
    return;
  }
  const cl_float4 line = GuessingLine(partition, histogram);
  const auto totals =
    ChunkedReductions::Total(ChunkedReductions::Kind::Counts, [&] { return CountAll(pixels, partition, line); });
  for (std::size_t bin = 0; bin < bins; ++bin)
  {
    histogram.IncreaseFrequency(partition.Bins[bin], totals[bin]);
  }
}
} // namespace itk::ocl::detail
