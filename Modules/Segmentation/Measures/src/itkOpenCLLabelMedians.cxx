#include "itkOpenCLLabelMeasures.h"
#include "itkOpenCLLabelTable.h"

#include <cmath>
#include <utility>

namespace itk::ocl::detail
{
namespace
{
/** The bits that a pass of LabelDigits.cl takes. The host reads a count for each label and digit, so many labels take
 * short digits. */
int DigitBits(std::size_t labels)
{
  return labels <= 256 ? 8 : labels <= 8192 ? 4 : 2;
}

/** One of a label's two middle values, as it is narrowed down. */
struct Middle
{
  std::uint64_t Prefix = 0;

  /** How many of the pixels with that prefix come before it. */
  std::uint64_t Place = 0;
};

/** A joined number of LabelDigits.cl, with the label's place among the measures for its slot, and its pixels. */
using Counts = std::vector<std::pair<std::uint64_t, std::uint64_t>>;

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

Counts CountDigits(const Reducer::Tile & tile,
                   const std::vector<LabelMeasure> & measures,
                   const std::vector<Middle> & middles,
                   int shift)
{
  const int bits = DigitBits(measures.size());
  const int slotShift = bits + 2;
  const Queue & queue = tile.Lane;
  const DeviceImage & image = tile.Images.front();
  const DeviceImage & labels = tile.Images.back();
  const LabelTable table = LabelTable::Of(queue, labels);
  std::vector<std::uint64_t> places;
  std::vector<cl_ulong> prefixes;
  for (const std::uint64_t key : table.Keys())
  {
    const auto isBefore = [&](const LabelMeasure & measure) { return measure.Key < key; };
    const std::uint64_t place =
      places.emplace_back(std::partition_point(measures.begin(), measures.end(), isBefore) - measures.begin());
    prefixes.insert(prefixes.end(), { middles[2 * place].Prefix, middles[2 * place + 1].Prefix });
  }
  const DeviceImage joined(queue, { ScalarType::UInt64 }, labels.Region);
  const auto defines = OpenCLDefines().SetType("INPUT", image.Pixel.Type).SetType("LABEL", table.Type());
  queue.Kernel({ "LabelDigits", defines }, "joinDigits")(joined.Scalars(),
                                                         image,
                                                         labels,
                                                         joined.Scalars(),
                                                         table.Upload(queue),
                                                         static_cast<cl_int>(table.Size()),
                                                         queue.Table(prefixes),
                                                         shift,
                                                         bits,
                                                         joined);
  const LabelTable found = LabelTable::Of(queue, joined);
  Counts counts;
  for (std::size_t i = 0; i < found.Size(); ++i)
  {
    const std::uint64_t key = found.Keys()[i];
    counts.emplace_back(places[key >> slotShift] << slotShift | key % (1 << slotShift), found.Count(i));
  }
  return counts;
}

/** Gives each middle value its next digit. */
void Narrow(std::vector<Middle> & middles, Counts & counts)
{
  const int bits = DigitBits(middles.size() / 2);
  const std::uint64_t digits = std::uint64_t{ 1 } << bits;
  if (!std::is_sorted(counts.begin(), counts.end()))
  {
    std::sort(counts.begin(), counts.end());
  }
  // Several tiles count the same digit. The last entry of each takes them all.
  for (std::size_t i = 1; i < counts.size(); ++i)
  {
    counts[i].second += counts[i].first == counts[i - 1].first ? std::exchange(counts[i - 1].second, 0) : 0;
  }
  for (std::uint64_t label = 0; 2 * label < middles.size(); ++label)
  {
    const bool haveParted = middles[2 * label].Prefix != middles[2 * label + 1].Prefix;
    for (const std::uint64_t side : { 0, 1 })
    {
      Middle & middle = middles[2 * label + side];
      const Counts::value_type first(label << (bits + 2) | (haveParted ? side * digits : 0), 0);
      auto entry = std::lower_bound(counts.begin(), counts.end(), first);
      for (; middle.Place >= entry->second; ++entry)
      {
        middle.Place -= entry->second;
      }
      middle.Prefix = middle.Prefix * digits + entry->first % digits;
    }
  }
}
} // namespace

std::vector<double> LabelMedians(Evaluator & evaluator,
                                 const NodePointer & image,
                                 const NodePointer & labels,
                                 const std::vector<LabelMeasure> & measures)
{
  std::vector<Middle> middles;
  for (const LabelMeasure & measure : measures)
  {
    middles.insert(middles.end(), { { 0, (measure.Count - 1) / 2 }, { 0, measure.Count / 2 } });
  }
  const auto demand = [&](std::int64_t pixels, const Capabilities &)
  {
    const std::uint64_t slots = std::min<std::uint64_t>(pixels, measures.size());
    BufferSizes sizes = LabelTable::Temporaries(pixels);
    sizes.insert(sizes.end(), { pixels * sizeof(cl_ulong), slots * sizeof(cl_ulong), 2 * slots * sizeof(cl_ulong) });
    return sizes;
  };
  Reducer pixels(evaluator, image, labels);
  const ScalarType type = pixels.PixelType();
  const int bits = DigitBits(measures.size());
  for (int shift = 8 * static_cast<int>(SizeOf(type)) - bits; shift >= 0 && !measures.empty(); shift -= bits)
  {
    Counts counts;
    std::mutex mutex;
    pixels.Pass(
      demand,
      [&] { counts.clear(); },
      [&](const Reducer::Tile & tile)
      {
        const Counts more = CountDigits(tile, measures, middles, shift);
        const std::lock_guard lock(mutex);
        counts.insert(counts.end(), more.begin(), more.end());
      });
    Narrow(middles, counts);
  }
  std::vector<double> medians;
  for (std::size_t label = 0; label < measures.size(); ++label)
  {
    const double low = ValueOf(middles[2 * label].Prefix, type);
    const double high = ValueOf(middles[2 * label + 1].Prefix, type);
    medians.push_back(measures[label].HasNaN ? std::nan("") : low == high ? low : low / 2 + high / 2);
  }
  return medians;
}
} // namespace itk::ocl::detail
