#include "itkOpenCLTileMeasures.h"

#include "itkOpenCLLabelTable.h"

#include <atomic>
#include <cmath>

namespace itk::ocl::detail
{
namespace
{
/** Where the sums of a record begin. */
constexpr int AtValues = Axes;
constexpr int AtSquares = AtValues + BinnedSum::Folds + 1;
constexpr int Sums = AtSquares + BinnedSum::Folds + 1;

/** As in LabelRecords.clh. */
struct Record
{
  cl_uint InvertedFirst[Axes];
  cl_uint Last[Axes];
  cl_uint Extremes[2];
  cl_uint Level;
  cl_uint HasNaN;
  cl_uint LowerWords[2];
  cl_ulong LowerSums[Sums];
  cl_uint UpperSums[Sums];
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
void AddFolds(BinnedSum & sum, int exponent, const Record & record, int first)
{
  constexpr std::int64_t most = 1 << 30;
  std::int64_t high[BinnedSum::Folds];
  std::int64_t part[BinnedSum::Folds];
  for (int k = 0; k < BinnedSum::Folds; ++k)
  {
    high[k] =
      static_cast<std::int64_t>(std::uint64_t{ record.UpperSums[first + k] } << 32 | record.LowerSums[first + k] >> 32);
  }
  for (bool isFirst = true, hasMore = true; hasMore; isFirst = false)
  {
    hasMore = false;
    for (int k = 0; k < BinnedSum::Folds; ++k)
    {
      const std::int64_t taken = std::clamp(high[k], -most, most);
      part[k] = taken * (std::int64_t{ 1 } << 32) + (isFirst ? static_cast<cl_uint>(record.LowerSums[first + k]) : 0);
      high[k] -= taken;
      hasMore = hasMore || high[k] != 0;
    }
    sum.Add(exponent, part);
  }
}

/** What a tile's records mean. */
struct RecordFormat
{
  int LevelOf(const Record & record) const { return static_cast<int>(record.Level) + LowestLevel; }

  std::pair<double, double> ExtremesOf(const Record & record) const
  {
    const auto rank = [&](int i) { return std::uint64_t{ record.Extremes[i] } << 32 | record.LowerWords[i]; };
    return { ValueOfRank(~rank(0), Type), ValueOfRank(rank(1), Type) };
  }

  /** Whether the first pass has left all the folds that count. Those of zeros, NaN and infinities do not. */
  bool HasSums(const Record & record) const
  {
    if (!IsBinned || record.InvertedFirst[0] == 0)
    {
      return true;
    }
    if (SizeOf(Type) == 8)
    {
      return false;
    }
    if (const int level = this->LevelOf(record); level == 0 || level == -1)
    {
      return true;
    }
    const auto [lowest, highest] = this->ExtremesOf(record);
    return (lowest == 0 && highest == 0) || record.HasNaN != 0 || std::isinf(lowest) || std::isinf(highest);
  }

  void Gather(const Record & record, bool isSummedAgain, LabelMeasure & measure) const
  {
    if (record.InvertedFirst[0] == 0)
    {
      return;
    }
    Box bounds;
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      const cl_uint first = ~record.InvertedFirst[axis];
      bounds.Index[axis] = Region.Index[axis] + first;
      bounds.Size[axis] = record.Last[axis] - first + 1;
      measure.PositionSums[axis] += static_cast<std::int64_t>(record.LowerSums[axis]);
    }
    measure.Bounds = measure.Bounds.Size[0] == 0 ? bounds : measure.Bounds.Hull(bounds);
    if (HasImage)
    {
      const auto [lowest, highest] = this->ExtremesOf(record);
      measure.Minimum = std::min(measure.Minimum, lowest);
      measure.Maximum = std::max(measure.Maximum, highest);
      measure.HasNaN = measure.HasNaN || record.HasNaN != 0;
      const int level = this->LevelOf(record);
      const int firstFold = level == -1 && !isSummedAgain ? 1 : 0;
      AddFolds(measure.Values, (level >> 1) * BinnedSum::BinBits, record, AtValues + firstFold);
      AddFolds(measure.Squares, level * BinnedSum::BinBits, record, AtSquares + firstFold);
    }
  }

  Box Region;
  ScalarType Type;
  bool HasPositions;
  bool HasImage;
  /** These two are as in Summarize.cl. */
  bool IsBinned;
  int LowestLevel;
};

/** Measures the labels of one tile. Its images are the labels, and the intensities if there are any. */
class TileMeasurer
{
public:
  TileMeasurer(const Reducer::Tile & tile, bool isImageFirst, bool hasPositions, bool isInDouble)
    : m_Queue(tile.Lane)
    , m_Image(isImageFirst ? tile.Images.front() : tile.Images.back())
    , m_Labels(isImageFirst ? tile.Images.back() : tile.Images.front())
    , m_Table(std::make_shared<LabelTable>(LabelTable::Of(m_Queue, m_Labels)))
    , m_Source(tile.Source("MeasureLabels", 1))
    , m_Grid(m_Labels.Region.Size)
  {
    const bool hasImage = tile.Images.size() > 1;
    const bool isBinned = hasImage && m_Image.Pixel.Size() > 2;
    m_Format = { m_Labels.Region, m_Image.Pixel.Type, hasPositions,
                 hasImage,        isBinned,           isBinned ? -(1022 / BinnedSum::BinBits * 2) : 0 };
    const bool isCpu = m_Queue.Capabilities().IsCpu;
    const int line = isCpu ? 2048 : 32;
    m_Grid[isCpu ? 0 : 1] = DivideUp(m_Grid[isCpu ? 0 : 1], line);
    // An item takes up to four times the local memory that a reduction may.
    m_Source.GroupSize = DivideUp(static_cast<std::int64_t>(m_Source.GroupSize), 4);
    m_Source.Defines.Set("HAS_WIDE_ATOMICS", m_Queue.Capabilities().HasAtomics64);
    m_Source.Defines.Set("HAS_MASK", !isCpu).Set("HAS_SUMS", hasImage).Set("HAS_CENTROID", hasPositions);
    m_Source.Defines.Set("LINE", line);
    BinnedSum::AddDefines(m_Source.Defines, isInDouble);
    m_Source.Defines.SetType("LABEL", m_Table->Type()).SetType("MASK", ScalarType::UInt8);
    m_Source.Defines.SetType("INPUT", hasImage ? m_Image.Pixel.Type : ScalarType::UInt8);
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

  MeasureList Measure(const BinPartition & bins) const
  {
    const std::size_t batch = BatchFor(m_Labels.Region.Pixels());
    std::vector<std::function<LabelMeasure(std::size_t)>> batches;
    for (std::size_t first = 0; first < m_Table->Size(); first += batch)
    {
      batches.push_back(this->MeasureBatch(first, std::min(batch, m_Table->Size() - first)));
    }
    MeasureList list{ m_Table->Size(), [batch, batches = std::move(batches)](std::size_t slot) {
                       return batches[slot / batch](slot % batch);
                     } };
    if (bins.Bins.empty() || list.Size == 0)
    {
      return list;
    }
    std::vector<LabelMeasure> measures = list.All();
    this->CountBins(bins, measures);
    return MeasureList::Of(std::move(measures));
  }

private:
  /** Gives the function that decodes a label's records. */
  std::function<LabelMeasure(std::size_t)> MeasureBatch(std::size_t first, std::size_t count) const
  {
    std::vector<cl_uint> firsts(count + 1);
    for (std::size_t i = 0; i < count; ++i)
    {
      cl_uint copies = 1;
      while (2 * copies * std::uint64_t{ PixelsPerRecord } <= m_Table->Count(first + i))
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
                                                 m_Table->Upload(m_Queue, first, count),
                                                 static_cast<cl_int>(count),
                                                 m_Queue.Table(firsts),
                                                 buffer };
    m_Queue.Kernel(m_Source, "measureLabels").Launch(Product(m_Grid, 0, Axes), arguments);
    // The pool's memory needs no page faults, and is soon pinned.
    const std::shared_ptr<void> memory = m_Queue.AllocateHost(buffer.GetSize());
    auto * const records = static_cast<Record *>(memory.get());
    m_Queue.Read(buffer, records, buffer.GetSize());
    std::atomic<bool> isSummedAgain = false;
    InRanges(m_Format.IsBinned ? firsts.back() : 0,
             [&](std::size_t begin, std::size_t end)
             {
               if (!std::all_of(
                     records + begin, records + end, [&](const Record & record) { return m_Format.HasSums(record); }))
               {
                 isSummedAgain = true;
               }
             });
    if (isSummedAgain)
    {
      for (Record * record = records; record != records + firsts.back(); ++record)
      {
        std::fill(record->LowerSums + AtValues, record->LowerSums + Sums, 0);
        std::fill(record->UpperSums + AtValues, record->UpperSums + Sums, 0);
      }
      m_Queue.Write(buffer, records, buffer.GetSize());
      m_Queue.Kernel(m_Source, "sumLabels").Launch(Product(m_Grid, 0, Axes), arguments);
      m_Queue.Read(buffer, records, buffer.GetSize());
    }

    return [first,
            memory,
            records,
            table = m_Table,
            format = m_Format,
            firsts = std::move(firsts),
            again = isSummedAgain.load()](std::size_t i)
    {
      LabelMeasure measure;
      measure.Label = table->Label(first + i);
      measure.Key = table->Keys()[first + i];
      measure.Count = table->Count(first + i);
      std::for_each(records + firsts[i],
                    records + firsts[i + 1],
                    [&](const Record & record) { format.Gather(record, again, measure); });
      const Extent offset = measure.Bounds.OffsetIn(format.Region);
      for (unsigned int axis = 0; format.HasPositions && axis < Axes; ++axis)
      {
        measure.PositionSums[axis] -= offset[axis] * static_cast<std::int64_t>(measure.Count);
      }
      return measure;
    };
  }

  void CountBins(const BinPartition & partition, std::vector<LabelMeasure> & measures) const
  {
    const std::size_t bins = partition.Bins.size();
    const DeviceImage joined(m_Queue, { ScalarType::UInt64 }, m_Labels.Region);
    const auto defines = OpenCLDefines().SetType("INPUT", m_Image.Pixel.Type).SetType("LABEL", m_Table->Type());
    m_Queue.Kernel({ "LabelBins", defines }, "joinBins")(joined.Scalars(),
                                                         m_Image,
                                                         m_Labels,
                                                         joined.Scalars(),
                                                         m_Table->Upload(m_Queue),
                                                         static_cast<cl_int>(m_Table->Size()),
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
  std::shared_ptr<const LabelTable> m_Table;
  RecordFormat m_Format{};
  KernelSource m_Source;
  Extent m_Grid;
};
} // namespace

MeasureList MeasureTile(const Reducer::Tile & tile,
                        const LabelMeasures & wanted,
                        const BinPartition & bins,
                        bool isInDouble)
{
  return TileMeasurer(tile, wanted.IsImageFirst, wanted.HasPositionSums, isInDouble).Measure(bins);
}

BufferSizes MeasureTileTemporaries(std::int64_t pixels, const BinPartition & bins)
{
  return TileMeasurer::Temporaries(pixels, bins);
}
} // namespace itk::ocl::detail
