#include "itkOpenCLChunkedReductions.h"
#include "itkOpenCLLabelMeasures.h"
#include "itkOpenCLLabelPass.h"
#include "itkOpenCLLabelTable.h"
#include "itkOpenCLNumbering.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
/** One of a label's two middle values, as it is narrowed down. */
struct Middle
{
  std::uint64_t Prefix = 0;

  /** How many of the pixels with that prefix come before it. */
  std::uint64_t Place = 0;
  bool HasNaN = false;
};

double ValueOf(std::uint64_t rank, ScalarType type)
{
  const std::uint64_t sign = IsSigned(type) ? std::uint64_t{ 1 } << (8 * SizeOf(type) - 1) : 0;
  if (!IsReal(type))
  {
    return Scalar(rank - sign).CastTo(type).As<double>();
  }
  const std::uint64_t bits = rank >= sign ? rank - sign : ~rank;
  const auto narrow = static_cast<std::uint32_t>(bits);
  return (type == ScalarType::Double ? Scalar::Load(type, &bits) : Scalar::Load(type, &narrow)).As<double>();
}

/** The selection of all labels' middle values, a digit at each pass. */
class Selection
{
public:
  Selection(const MeasureList & measures, int bits)
    : Middles(2 * measures.Size)
    , m_Keys(measures.Size)
    , m_Bits(bits)
  {
    InRanges(measures.Size,
             [&](std::size_t first, std::size_t end)
             {
               for (std::size_t label = first; label < end; ++label)
               {
                 const LabelMeasure measure = measures.At(label);
                 m_Keys[label] = measure.Key;
                 Middles[2 * label] = { 0, (measure.Count - 1) / 2, measure.HasNaN };
                 Middles[2 * label + 1] = { 0, measure.Count / 2, measure.HasNaN };
               }
             });
  }

  void Pass(Reducer & pixels, int shift)
  {
    const auto demand = [&](std::int64_t count, const Capabilities &)
    {
      const std::uint64_t slots = std::min<std::uint64_t>(count, m_Keys.size());
      BufferSizes sizes = LabelTable::Temporaries(count);
      sizes.insert(sizes.end(),
                   { slots * sizeof(cl_ulong), 2 * slots * sizeof(cl_ulong), 2 * slots * sizeof(cl_uint) << m_Bits });
      return sizes;
    };
    HostArray<cl_uint> whole;
    std::vector<std::uint64_t> totals;
    std::mutex mutex;
    const bool isInChunks = ChunkedReductions::Current() != nullptr;
    const auto reduce = [&]
    {
      pixels.Pass(
        demand,
        [&] { totals.clear(); },
        [&](const Reducer::Tile & tile)
        {
          std::vector<std::size_t> places;
          const HostArray<cl_uint> counts = this->CountTile(tile, shift, places);
          if (tile.Images.front().Region == pixels.Region && !isInChunks)
          {
            whole = counts;
            return;
          }
          const std::lock_guard lock(mutex);
          const std::size_t each = 2 << m_Bits;
          totals.resize(m_Keys.size() * each);
          for (std::size_t i = 0; i < counts.Size; ++i)
          {
            totals[places[i / each] * each + i % each] += counts[i];
          }
        });
    };
    isInChunks ? this->AddUpChunks(reduce, totals) : reduce();
    InRanges(m_Keys.size(),
             [&](std::size_t first, std::size_t end)
             { totals.empty() ? this->Narrow(whole, first, end) : this->Narrow(totals, first, end); });
  }

  /** Two for each label. */
  std::vector<Middle> Middles;

private:
  /** `reduce` fills the totals for one chunk, in which most of them are 0. */
  void AddUpChunks(const std::function<void()> & reduce, std::vector<std::uint64_t> & totals) const
  {
    const auto ofChunk = [&]
    {
      reduce();
      ChunkedReductions::Words rows{ 2 };
      for (std::size_t place = 0; place < totals.size(); ++place)
      {
        if (totals[place] > 0)
        {
          rows.insert(rows.end(), { place, totals[place] });
        }
      }
      return rows;
    };
    const ChunkedReductions::Words rows = ChunkedReductions::Total(ChunkedReductions::Kind::Table, ofChunk);
    totals.assign(2 * m_Keys.size() << m_Bits, 0);
    for (std::size_t at = 1; at < rows.size(); at += 2)
    {
      totals.at(rows[at]) = rows[at + 1];
    }
  }

  /** `places` gets the place of each of the tile's labels among all. */
  HostArray<cl_uint> CountTile(const Reducer::Tile & tile, int shift, std::vector<std::size_t> & places) const
  {
    const Queue & queue = tile.Lane;
    const DeviceImage & image = tile.Images.front();
    const LabelTable table = LabelTable::Of(queue, tile.Images.back());
    std::vector<cl_ulong> prefixes;
    auto next = m_Keys.begin();
    for (const std::uint64_t key : table.Keys())
    {
      next = *next == key ? next : std::lower_bound(next, m_Keys.end(), key);
      const std::size_t place = places.emplace_back(next++ - m_Keys.begin());
      prefixes.insert(prefixes.end(), { Middles[2 * place].Prefix, Middles[2 * place + 1].Prefix });
    }
    KernelSource source("LabelDigits");
    source.GroupSize = Numbering::GroupSize(queue.Capabilities());
    const auto run = static_cast<std::int64_t>(8192 / source.GroupSize);
    source.Defines.SetType("INPUT", image.Pixel.Type).SetType("LABEL", table.Type()).Set("RUN", run);
    const OpenCLBuffer counts = queue.Allocate(prefixes.size() * sizeof(cl_uint) << m_Bits);
    queue.Fill(counts, cl_uint{ 0 });
    queue.Kernel(source, "countLabelDigits")(DivideUp(image.Scalars(), run),
                                             image,
                                             tile.Images.back(),
                                             image.Scalars(),
                                             table.Upload(queue),
                                             static_cast<cl_int>(table.Size()),
                                             queue.Table(prefixes),
                                             shift,
                                             m_Bits,
                                             counts);
    return { queue, counts };
  }

  /** Gives these labels' middle values their next digit. */
  template <typename TCounts>
  void Narrow(const TCounts & counts, std::size_t first, std::size_t end)
  {
    for (std::size_t label = first; label < end; ++label)
    {
      const bool haveParted = Middles[2 * label].Prefix != Middles[2 * label + 1].Prefix;
      for (const std::size_t side : { 0, 1 })
      {
        Middle & middle = Middles[2 * label + side];
        middle.Prefix <<= m_Bits;
        for (std::size_t i = (2 * label + (haveParted ? side : 0)) << m_Bits; middle.Place >= counts[i]; ++i)
        {
          middle.Place -= counts[i];
          ++middle.Prefix;
        }
      }
    }
  }

  std::vector<std::uint64_t> m_Keys;
  int m_Bits;
};
} // namespace

std::vector<double> LabelMedians(Evaluator & evaluator,
                                 const NodePointer & image,
                                 const NodePointer & labels,
                                 const MeasureList & measures)
{
  // The host reads two counts for each label and digit, so many labels take short digits.
  // All workers must take the same, whatever memory each has left.
  const std::uint64_t room = ChunkedReductions::Current() != nullptr
                               ? 1 << 20
                               : std::min<std::uint64_t>(evaluator.MainQueue().AvailableBytes() / 8, 1 << 23);
  const int bits = measures.Size * 2048 <= room ? 8 : measures.Size < 1 << 26 ? 4 : 1;
  Selection selection(measures, bits);
  Reducer pixels(evaluator, image, labels);
  const ScalarType type = pixels.PixelType();
  for (int shift = 8 * static_cast<int>(SizeOf(type)) - bits; shift >= 0 && measures.Size > 0; shift -= bits)
  {
    selection.Pass(pixels, shift);
  }
  const std::vector<Middle> & middles = selection.Middles;
  std::vector<double> medians;
  for (std::size_t label = 0; label < measures.Size; ++label)
  {
    const double low = ValueOf(middles[2 * label].Prefix, type);
    const double high = ValueOf(middles[2 * label + 1].Prefix, type);
    medians.push_back(middles[2 * label].HasNaN ? std::nan("") : low == high ? low : low / 2 + high / 2);
  }
  return medians;
}
} // namespace itk::ocl::detail
