#include "itkOpenCLLabelMeasures.h"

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
                std::vector<LabelMeasure> measures = MeasureTile(tile, *this, bins, hasDouble);
                const std::lock_guard lock(mutex);
                division.Merge(std::move(measures));
              });
  this->Merge(division.Take());
  first = pixels.Image();
}

void LabelMeasures::Merge(std::vector<LabelMeasure> measures)
{
  if (m_Measures.empty())
  {
    m_Measures = std::move(measures);
    return;
  }
  for (std::size_t place = m_Places.size(); place < m_Measures.size(); ++place)
  {
    m_Places[m_Measures[place].Key] = place;
  }
  for (LabelMeasure & measure : measures)
  {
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

std::vector<LabelMeasure> LabelMeasures::Take()
{
  const auto byKey = [](const LabelMeasure & a, const LabelMeasure & b) { return a.Key < b.Key; };
  if (!std::is_sorted(m_Measures.begin(), m_Measures.end(), byKey))
  {
    std::sort(m_Measures.begin(), m_Measures.end(), byKey);
  }
  m_Places.clear();
  return std::exchange(m_Measures, {});
}

NodePointer Agreement(const NodePointer & first, const NodePointer & second)
{
  return ApplyFormula("Agreement",
                      { first, second },
                      ScalarType::UInt8,
                      { "CAST(INPUT, b) == a && CAST(INPUT2, a) == b && (a > 0) == (b > 0) ? 1 : 0" });
}

void ForEachLabel(const std::vector<LabelMeasure> & first,
                  const std::vector<LabelMeasure> & second,
                  const std::function<void(const LabelMeasure *, const LabelMeasure *)> & visit)
{
  auto a = first.begin();
  auto b = second.begin();
  while (a != first.end() || b != second.end())
  {
    const bool hasBoth = a != first.end() && b != second.end();
    const bool takesA = hasBoth ? !(b->Label < a->Label) : a != first.end();
    const bool takesB = hasBoth ? a->Label == b->Label || !takesA : b != second.end();
    visit(takesA ? &*a++ : nullptr, takesB ? &*b++ : nullptr);
  }
}
} // namespace itk::ocl::detail
