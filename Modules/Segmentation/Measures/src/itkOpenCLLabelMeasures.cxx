#include "itkOpenCLLabelMeasures.h"

#include "itkMultiThreaderBase.h"
#include "itkOpenCLTileMeasures.h"

#include <cmath>
#include <utility>

namespace itk::ocl::detail
{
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
  const bool hasDouble = pixels.HasDouble();
  const auto bins = Bins ? BinPartition::Of(*Bins, (IsImageFirst ? first : second)->Info().Pixel.Type) : BinPartition();
  LabelMeasures division;
  std::mutex mutex;
  pixels.Pass([&](std::int64_t count, const Capabilities &) { return MeasureTileTemporaries(count, bins); },
              [&] { division = {}; },
              [&](const Reducer::Tile & tile)
              {
                MeasureList measures = MeasureTile(tile, *this, bins, hasDouble);
                const std::lock_guard lock(mutex);
                division.Merge(std::move(measures));
              });
  this->Merge(division.TakeList());
  first = pixels.Image();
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
