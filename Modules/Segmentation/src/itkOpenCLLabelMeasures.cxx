#include "itkOpenCLLabelMeasures.h"

#include "itkOpenCLBinPartition.h"
#include "itkOpenCLLabelTable.h"

#include <cmath>
#include <utility>

namespace itk::ocl::detail
{
namespace
{
using Wide = std::array<cl_uint, 3>;

/** As in MeasureLabels.cl. */
struct Record
{
  cl_uint InvertedFirst[Axes];
  cl_uint Last[Axes];
  cl_uint Extremes[2];
  cl_uint Level;
  cl_uint HasNaN;
  cl_uint LowerWords[2];
  Wide Positions[Axes];
  Wide Sum[BinnedSum::Folds];
  Wide Squares[BinnedSum::Folds];
};

/** A label has a record for about this many pixels. */
constexpr std::int64_t PixelsPerRecord = 1 << 18;

/** The labels of one launch. A tile with more takes several. */
std::size_t BatchFor(std::int64_t pixels)
{
  return std::max<std::int64_t>(pixels / 32, 8);
}

/** The inverse of RankOf() in the kernel. Zero has no sign, which would depend on the order of the pixels. */
double ValueOfRank(std::uint64_t rank, ScalarType type)
{
  const int shift = SizeOf(type) == 8 ? 0 : 32;
  if (!IsSigned(type))
  {
    return static_cast<double>(rank >> shift);
  }
  auto key = static_cast<std::int64_t>(rank ^ std::uint64_t{ 1 } << 63);
  if (!IsReal(type))
  {
    return static_cast<double>(key >> shift);
  }
  key = key < 0 ? key ^ std::numeric_limits<std::int64_t>::max() : key;
  const auto upper = static_cast<std::int32_t>(key >> 32);
  return (shift == 0 ? Scalar::Load(type, &key) : Scalar::Load(type, &upper)).As<double>() + 0.0;
}

/** BinnedSum takes 64 bits at a time. */
void AddFolds(BinnedSum & sum, int exponent, int binBits, const Wide * folds)
{
  constexpr std::int64_t most = 1 << 30;
  std::int64_t high[BinnedSum::Folds];
  std::int64_t part[BinnedSum::Folds];
  for (int k = 0; k < BinnedSum::Folds; ++k)
  {
    high[k] = static_cast<std::int64_t>(std::uint64_t{ folds[k][2] } << 32 | folds[k][1]);
  }
  for (bool isFirst = true, hasMore = true; hasMore; isFirst = false)
  {
    hasMore = false;
    for (int k = 0; k < BinnedSum::Folds; ++k)
    {
      const std::int64_t taken = std::clamp(high[k], -most, most);
      part[k] = taken * (std::int64_t{ 1 } << 32) + (isFirst ? folds[k][0] : 0);
      high[k] -= taken;
      hasMore = hasMore || high[k] != 0;
    }
    sum.Add(exponent, binBits, part);
  }
}

/** Measures the labels of one tile. Its images are the labels, and the intensities if there are any. */
class TileMeasurer
{
public:
  TileMeasurer(const Reducer::Tile & tile, bool isImageFirst, bool hasPositions, bool hasDouble)
    : m_Queue(tile.Lane)
    , m_Image(isImageFirst ? tile.Images.front() : tile.Images.back())
    , m_Labels(isImageFirst ? tile.Images.back() : tile.Images.front())
    , m_Table(LabelTable::Of(m_Queue, m_Labels))
    , m_HasPositions(hasPositions)
    , m_HasImage(tile.Images.size() > 1)
    , m_IsBinned(m_HasImage && m_Image.Pixel.Size() > 2)
    , m_BinBits(hasDouble ? 42 : 22)
    , m_LowestLevel(m_IsBinned ? -((hasDouble ? 1022 : 126) / m_BinBits * 2) : 0)
    , m_Source(tile.Source("MeasureLabels", 1))
    , m_Grid(m_Labels.Region.Size)
  {
    const bool isCpu = m_Queue.Can().IsCpu;
    const int line = isCpu ? 2048 : 32;
    m_Grid[isCpu ? 0 : 1] = DivideUp(m_Grid[isCpu ? 0 : 1], line);
    m_Source.Defines.Set("HAS_MASK", !isCpu).Set("HAS_SUMS", m_HasImage).Set("HAS_CENTROID", hasPositions);
    m_Source.Defines.Set("FOLDS", BinnedSum::Folds).Set("BIN_BITS", m_BinBits).Set("LINE", line);
    m_Source.Defines.SetType("REAL", hasDouble ? ScalarType::Double : ScalarType::Float);
    m_Source.Defines.SetType("LABEL", m_Table.Type()).SetType("MASK", ScalarType::UInt8);
    m_Source.Defines.SetType("INPUT", m_HasImage ? m_Image.Pixel.Type : ScalarType::UInt8);
  }

  static BufferSizes Temporaries(std::int64_t pixels, const BinPartition & bins)
  {
    const std::uint64_t batch = BatchFor(pixels);
    BufferSizes sizes = LabelTable::Temporaries(pixels);
    sizes.insert(sizes.end(), { 8 * batch, 4 * batch + 4, (batch + pixels / PixelsPerRecord) * sizeof(Record) });
    if (!bins.Bins.empty())
    {
      sizes.insert(sizes.end(), { pixels * sizeof(cl_ulong), pixels * sizeof(cl_ulong), 8 * bins.Bins.size() });
    }
    return sizes;
  }

  std::vector<LabelMeasure> Measure(const BinPartition & bins) const
  {
    std::vector<LabelMeasure> measures(m_Table.Size());
    const std::size_t batch = BatchFor(m_Labels.Region.Pixels());
    for (std::size_t first = 0; first < measures.size(); first += batch)
    {
      this->MeasureBatch(first, std::min(batch, measures.size() - first), measures);
    }
    if (!bins.Bins.empty() && !measures.empty())
    {
      this->CountBins(bins, measures);
    }
    return measures;
  }

private:
  void MeasureBatch(std::size_t first, std::size_t count, std::vector<LabelMeasure> & measures) const
  {
    std::vector<cl_uint> firsts(count + 1);
    for (std::size_t i = 0; i < count; ++i)
    {
      cl_uint copies = 1;
      while (2 * copies * std::uint64_t{ PixelsPerRecord } <= m_Table.Count(first + i))
      {
        copies *= 2;
      }
      firsts[i + 1] = firsts[i] + copies;
    }
    const OpenCLBuffer buffer = m_Queue.Allocate(firsts.back() * sizeof(Record));
    m_Queue.Fill(buffer, cl_uint{ 0 });
    const std::vector<OpenCLArgument> arguments{ m_Image,
                                                 m_Labels,
                                                 m_Labels.Size4(),
                                                 ToInt4(m_Grid),
                                                 m_Table.Upload(m_Queue, first, count),
                                                 static_cast<cl_int>(count),
                                                 m_Queue.Table(firsts),
                                                 buffer };
    m_Queue.Kernel(m_Source, "measureLabels").Launch(Product(m_Grid, 0, Axes), arguments);
    if (m_IsBinned)
    {
      m_Queue.Kernel(m_Source, "sumLabels").Launch(Product(m_Grid, 0, Axes), arguments);
    }
    const auto records = m_Queue.Read<Record>(buffer, firsts.back());
    for (std::size_t i = 0; i < count; ++i)
    {
      LabelMeasure & measure = measures[first + i];
      measure.Label = m_Table.Label(first + i);
      measure.Key = m_Table.Keys()[first + i];
      measure.Count = m_Table.Count(first + i);
      std::for_each(records.begin() + firsts[i],
                    records.begin() + firsts[i + 1],
                    [&](const Record & record) { this->Gather(record, measure); });
      for (unsigned int axis = 0; m_HasPositions && axis < Axes; ++axis)
      {
        measure.PositionSums[axis] -=
          measure.Bounds.OffsetIn(m_Labels.Region)[axis] * static_cast<std::int64_t>(measure.Count);
      }
    }
  }

  void Gather(const Record & record, LabelMeasure & measure) const
  {
    if (record.InvertedFirst[0] == 0)
    {
      return;
    }
    Box bounds;
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      const cl_uint first = ~record.InvertedFirst[axis];
      bounds.Index[axis] = m_Labels.Region.Index[axis] + first;
      bounds.Size[axis] = record.Last[axis] - first + 1;
      measure.PositionSums[axis] += std::int64_t{ record.Positions[axis][1] } << 32 | record.Positions[axis][0];
    }
    measure.Bounds = measure.Bounds.Hull(bounds);
    if (m_HasImage)
    {
      const auto rank = [&](int i) { return std::uint64_t{ record.Extremes[i] } << 32 | record.LowerWords[i]; };
      measure.Minimum = std::min(measure.Minimum, ValueOfRank(~rank(0), m_Image.Pixel.Type));
      measure.Maximum = std::max(measure.Maximum, ValueOfRank(rank(1), m_Image.Pixel.Type));
      measure.HasNaN = measure.HasNaN || record.HasNaN != 0;
      const int level = static_cast<int>(record.Level) + m_LowestLevel;
      AddFolds(measure.Values, (level >> 1) * m_BinBits, m_BinBits, record.Sum);
      AddFolds(measure.Squares, level * m_BinBits, m_BinBits, record.Squares);
    }
  }

  void CountBins(const BinPartition & partition, std::vector<LabelMeasure> & measures) const
  {
    const std::size_t bins = partition.Bins.size();
    const DeviceImage joined(m_Queue, { ScalarType::UInt64 }, m_Labels.Region);
    const auto defines = OpenCLDefines().SetType("INPUT", m_Image.Pixel.Type).SetType("LABEL", m_Table.Type());
    m_Queue.Kernel({ "LabelBins", defines }, "joinBins")(joined.Scalars(),
                                                         m_Image,
                                                         m_Labels,
                                                         joined.Scalars(),
                                                         m_Table.Upload(m_Queue),
                                                         static_cast<cl_int>(m_Table.Size()),
                                                         partition.Upload(m_Queue),
                                                         partition.Last,
                                                         static_cast<cl_int>(bins),
                                                         joined);
    const LabelTable counts = LabelTable::Of(m_Queue, joined);
    for (std::size_t i = 0; i < counts.Size(); ++i)
    {
      if (const std::size_t bin = counts.Keys()[i] % (bins + 1); bin < bins)
      {
        measures[counts.Keys()[i] / (bins + 1)].Frequencies[partition.Bins[bin]] = counts.Count(i);
      }
    }
  }

  const Queue & m_Queue;
  const DeviceImage & m_Image;
  const DeviceImage & m_Labels;
  LabelTable m_Table;
  bool m_HasPositions;
  bool m_HasImage;

  /** These three are as in Summarize.cl. */
  bool m_IsBinned;
  int m_BinBits;
  int m_LowestLevel;

  KernelSource m_Source;
  Extent m_Grid;
};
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
  const bool hasDouble = pixels.HasDouble();
  const auto bins = Bins ? BinPartition::Of(*Bins, (IsImageFirst ? first : second)->Info().Pixel.Type) : BinPartition();
  LabelMeasures piece;
  std::mutex mutex;
  pixels.Pass([&](std::int64_t count, const Capabilities &) { return TileMeasurer::Temporaries(count, bins); },
              [&] { piece = {}; },
              [&](const Reducer::Tile & tile)
              {
                std::vector<LabelMeasure> measures =
                  TileMeasurer(tile, IsImageFirst, HasPositionSums, hasDouble).Measure(bins);
                const std::lock_guard lock(mutex);
                piece.Merge(std::move(measures));
              });
  this->Merge(piece.Take());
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
