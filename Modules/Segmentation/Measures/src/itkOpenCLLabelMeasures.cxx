#include "itkOpenCLLabelMeasures.h"

#include "itkMultiThreaderBase.h"
#include "itkOpenCLChunkedReductions.h"
#include "itkOpenCLTileMeasures.h"

#include <cmath>
#include <cstring>
#include <utility>

namespace itk::ocl::detail
{
namespace
{
/** A measure without its frequencies, as plain bytes. */
struct PackedMeasure
{
  Scalar Label;
  std::uint64_t Key;
  std::uint64_t Count;
  Box Bounds;
  Extent PositionSums;
  double Minimum;
  double Maximum;
  bool HasNaN;
  BinnedSum Values;
  BinnedSum Squares;
};

static_assert(std::is_trivially_copyable_v<PackedMeasure> && sizeof(PackedMeasure) % sizeof(std::uint64_t) == 0);
constexpr std::size_t MeasureWords = sizeof(PackedMeasure) / sizeof(std::uint64_t);

template <typename TTo, typename TFrom>
TTo WithFieldsOf(const TFrom & from)
{
  TTo to{};
  const auto fields = [](auto & own)
  {
    return std::tie(own.Label,
                    own.Key,
                    own.Count,
                    own.Bounds,
                    own.PositionSums,
                    own.Minimum,
                    own.Maximum,
                    own.HasNaN,
                    own.Values,
                    own.Squares);
  };
  fields(to) = fields(from);
  return to;
}

ChunkedReductions::Words Pack(const MeasureList & measures)
{
  ChunkedReductions::Words words(measures.Size * MeasureWords);
  for (std::size_t i = 0; i < measures.Size; ++i)
  {
    const auto packed = WithFieldsOf<PackedMeasure>(measures.At(i));
    std::memcpy(&words[i * MeasureWords], &packed, sizeof(packed));
  }
  return words;
}

MeasureList Unpack(ChunkedReductions::Words words)
{
  const auto held = std::make_shared<ChunkedReductions::Words>(std::move(words));
  const auto at = [held](std::size_t i)
  {
    PackedMeasure packed{};
    std::memcpy(static_cast<void *>(&packed), &(*held)[i * MeasureWords], sizeof(packed));
    return WithFieldsOf<LabelMeasure>(packed);
  };
  return { held->size() / MeasureWords, at };
}
} // namespace

void LabelMeasure::Add(const LabelMeasure & other)
{
  const Box hull = Bounds.Hull(other.Bounds);
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    PositionSums[axis] += other.PositionSums[axis] + Bounds.OffsetIn(hull)[axis] * static_cast<std::int64_t>(Count) +
                          other.Bounds.OffsetIn(hull)[axis] * static_cast<std::int64_t>(other.Count);
  }
  Bounds = hull;
  Count += other.Count;
  Minimum = std::min(Minimum, other.Minimum);
  Maximum = std::max(Maximum, other.Maximum);
  HasNaN = HasNaN || other.HasNaN;
  Values.Add(other.Values);
  Squares.Add(other.Squares);
  for (const auto & [bin, count] : other.Frequencies)
  {
    Frequencies[bin] += count;
  }
}

double LabelMeasure::Sum() const
{
  return HasNaN ? std::nan("") : std::isinf(Minimum) || std::isinf(Maximum) ? Minimum + Maximum : Values.Value();
}

double LabelMeasure::SumOfSquares() const
{
  return HasNaN ? std::nan("") : std::isinf(Minimum) || std::isinf(Maximum) ? HUGE_VAL : Squares.Value();
}

double LabelMeasure::Variance() const
{
  const auto count = static_cast<double>(Count);
  const double sum = this->Sum();
  const double deviations = this->SumOfSquares() - sum * sum / count;
  return Count < 2 || deviations < 0 ? 0 : deviations / (count - 1);
}

void LabelMeasure::Fill(DeviceHistogram::Histogram & histogram) const
{
  for (const auto & [bin, count] : Frequencies)
  {
    histogram.IncreaseFrequency(bin, count);
  }
}

void LabelMeasures::Add(
  Evaluator & evaluator, NodePointer & first, const NodePointer & second, const Box & region, double share)
{
  Reducer pixels(evaluator, first, second);
  pixels.Region = region;
  pixels.Share = share;
  const ScalarType type = (IsImageFirst || !second ? first : second)->Info().Pixel.Type;
  const bool isInDouble = BinnedSum::IsInDouble(evaluator.Context(), type);
  const auto bins = Bins ? BinPartition::Of(*Bins, type) : BinPartition();
  LabelMeasures division;
  std::mutex mutex;
  const auto reduce = [&]
  {
    pixels.Pass([&](std::int64_t count, const Capabilities &) { return MeasureTileTemporaries(count, bins); },
                [&] { division = {}; },
                [&](const Reducer::Tile & tile)
                {
                  MeasureList measures = MeasureTile(tile, *this, bins, isInDouble);
                  const std::lock_guard lock(mutex);
                  division.Merge(std::move(measures));
                });
    return division.TakeList();
  };
  const bool isInChunks = ChunkedReductions::Current() != nullptr && !Bins;
  this->Merge(isInChunks
                ? Unpack(ChunkedReductions::Total(ChunkedReductions::Kind::Measures, [&] { return Pack(reduce()); }))
                : reduce());
  first = pixels.Image();
}

std::vector<std::uint64_t> LabelMeasures::MergeChunks(std::vector<std::vector<std::uint64_t>> chunks)
{
  LabelMeasures total;
  for (auto & chunk : chunks)
  {
    total.Merge(Unpack(std::move(chunk)));
  }
  return Pack(total.TakeList());
}

void LabelMeasures::Merge(MeasureList measures)
{
  if (m_First.Size == 0 && m_Measures.empty())
  {
    m_First = std::move(measures);
    return;
  }
  for (const MeasureList & list : { std::exchange(m_First, {}), std::move(measures) })
  {
    for (std::size_t i = 0; i < list.Size; ++i)
    {
      LabelMeasure measure = list.At(i);
      if (const auto [place, isNew] = m_Places.emplace(measure.Key, m_Measures.size()); isNew)
      {
        m_Measures.push_back(std::move(measure));
      }
      else
      {
        m_Measures[place->second].Add(measure);
      }
    }
  }
}

MeasureList LabelMeasures::TakeList()
{
  if (m_Measures.empty())
  {
    return std::exchange(m_First, {});
  }
  std::sort(
    m_Measures.begin(), m_Measures.end(), [](const LabelMeasure & a, const LabelMeasure & b) { return a.Key < b.Key; });
  m_Places.clear();
  return MeasureList::Of(std::exchange(m_Measures, {}));
}

MeasureList MeasureList::Of(std::vector<LabelMeasure> measures)
{
  const auto held = std::make_shared<std::vector<LabelMeasure>>(std::move(measures));
  return { held->size(), [held](std::size_t i) { return (*held)[i]; } };
}

std::vector<LabelMeasure> MeasureList::All() const
{
  std::vector<LabelMeasure> measures(Size);
  InRanges(Size,
           [&](std::size_t first, std::size_t end)
           {
             for (std::size_t i = first; i < end; ++i)
             {
               measures[i] = At(i);
             }
           });
  return measures;
}

void InRanges(std::size_t count, const std::function<void(std::size_t, std::size_t)> & visit)
{
  const std::size_t ranges = std::min<std::size_t>(count / 2048, MultiThreaderBase::GetGlobalDefaultNumberOfThreads());
  if (ranges <= 1)
  {
    visit(0, count);
    return;
  }
  MultiThreaderBase::New()->ParallelizeArray(
    0, ranges, [&](SizeValueType range) { visit(count * range / ranges, count * (range + 1) / ranges); }, nullptr);
}

NodePointer Agreement(const NodePointer & first, const NodePointer & second)
{
  return ApplyFormula("Agreement",
                      { first, second },
                      ScalarType::UInt8,
                      { "CAST(INPUT, b) == a && CAST(INPUT2, a) == b && (a > 0) == (b > 0) ? 1 : 0" });
}

void ForEachLabel(const MeasureList & first,
                  const MeasureList & second,
                  const std::function<void(const LabelMeasure *, const LabelMeasure *)> & visit)
{
  const auto at = [](const MeasureList & list, std::size_t i)
  { return i < list.Size ? std::optional(list.At(i)) : std::nullopt; };
  std::optional<LabelMeasure> a = at(first, 0);
  std::optional<LabelMeasure> b = at(second, 0);
  for (std::size_t i = 0, j = 0; a || b;)
  {
    const bool takesA = a && (!b || !(b->Label < a->Label));
    const bool takesB = b && (!takesA || a->Label == b->Label);
    visit(takesA ? &*a : nullptr, takesB ? &*b : nullptr);
    if (takesA)
    {
      a = at(first, ++i);
    }
    if (takesB)
    {
      b = at(second, ++j);
    }
  }
}
} // namespace itk::ocl::detail
