#include "itkOpenCLQuantiles.h"

#include "itkOpenCLChunkedReductions.h"

#include <numeric>

namespace itk::ocl::detail
{
namespace
{
/** As many histograms as fit in 8 KiB of local memory. */
constexpr std::size_t PrefixesPerLaunch = 8;
constexpr std::size_t Digits = 256;

/** A pixel that is looked for: the bytes of its key that are known, and its rank among the pixels that share them. */
struct Sought
{
  cl_ulong Prefix = 0;
  std::uint64_t Rank = 0;
};

/** For each prefix, a histogram of the byte that follows. */
std::vector<std::uint64_t> CountDigits(Reducer & pixels, const std::vector<cl_ulong> & prefixes, int shift)
{
  std::vector<std::uint64_t> totals;
  std::mutex mutex;
  pixels.Pass(
    [](std::int64_t, const Capabilities &) {
      return BufferSizes{ PrefixesPerLaunch * Digits * sizeof(cl_uint), PrefixesPerLaunch * sizeof(cl_ulong) };
    },
    [&] { totals.assign(prefixes.size() * Digits, 0); },
    [&](const Reducer::Tile & tile)
    {
      for (std::size_t first = 0; first < prefixes.size(); first += PrefixesPerLaunch)
      {
        const std::size_t wanted = std::min(PrefixesPerLaunch, prefixes.size() - first);
        const std::size_t bytes = wanted * Digits * sizeof(cl_uint);
        const OpenCLBuffer counts = tile.Lane.Allocate(bytes);
        tile.Lane.Fill(counts, cl_uint{ 0 });
        tile.Launch(tile.Source("CountDigits", 2),
                    "countDigits",
                    tile.Groups(),
                    { tile.Lane.Table(&prefixes[first], wanted * sizeof(cl_ulong)),
                      static_cast<cl_int>(wanted),
                      shift,
                      counts,
                      OpenCLLocalMemory{ bytes } });
        const auto own = tile.Lane.Read<cl_uint>(counts, wanted * Digits);
        const std::lock_guard lock(mutex);
        std::transform(own.begin(), own.end(), &totals[first * Digits], &totals[first * Digits], std::plus<>());
      }
    });
  return totals;
}

/** Undoes what CountDigits.cl and Keys.clh do to a pixel. */
double ValueOfKey(std::uint64_t key, ScalarType type)
{
  const std::uint64_t sign = std::uint64_t{ 1 } << (8 * SizeOf(type) - 1);
  if (!IsReal(type))
  {
    return IsSigned(type) ? static_cast<double>(static_cast<std::int64_t>(key - sign)) : static_cast<double>(key);
  }
  const std::uint64_t bits = (key & sign) != 0 ? key ^ sign : ~key;
  const auto narrow = static_cast<std::uint32_t>(bits);
  return (type == ScalarType::Float ? Scalar::Load(type, &narrow) : Scalar::Load(type, &bits)).As<double>();
}
} // namespace

std::vector<double> QuantilesOf(Reducer & pixels, const std::vector<double> & shares)
{
  const ScalarType type = pixels.PixelType();
  std::vector<Sought> sought(2 * shares.size());
  std::vector<double> fractions;
  for (int shift = 8 * static_cast<int>(SizeOf(type)) - 8; shift >= 0 && !shares.empty(); shift -= 8)
  {
    std::vector<cl_ulong> prefixes(sought.size());
    std::transform(sought.begin(), sought.end(), prefixes.begin(), [](const Sought & one) { return one.Prefix; });
    std::sort(prefixes.begin(), prefixes.end());
    prefixes.erase(std::unique(prefixes.begin(), prefixes.end()), prefixes.end());
    const std::vector<std::uint64_t> counts =
      ChunkedReductions::Total(ChunkedReductions::Kind::Counts, [&] { return CountDigits(pixels, prefixes, shift); });
    const std::uint64_t total = std::accumulate(counts.begin(), counts.end(), std::uint64_t{ 0 });
    if (total == 0)
    {
      return {};
    }
    // The first pass has counted all the pixels.
    for (std::size_t i = fractions.size(); i < shares.size(); ++i)
    {
      const double place = shares[i] * static_cast<double>(total - 1);
      fractions.push_back(place - std::floor(place));
      sought[2 * i].Rank = static_cast<std::uint64_t>(place);
      sought[2 * i + 1].Rank = static_cast<std::uint64_t>(std::ceil(place));
    }
    for (Sought & one : sought)
    {
      const std::uint64_t * count =
        &counts[Digits * (std::lower_bound(prefixes.begin(), prefixes.end(), one.Prefix) - prefixes.begin())];
      for (one.Prefix <<= 8U; one.Rank >= *count; ++one.Prefix)
      {
        one.Rank -= *count++;
      }
    }
  }
  std::vector<double> quantiles;
  for (std::size_t i = 0; i < shares.size(); ++i)
  {
    const double lower = ValueOfKey(sought[2 * i].Prefix, type);
    const double upper = ValueOfKey(sought[2 * i + 1].Prefix, type);
    quantiles.push_back(lower == upper ? lower : (1 - fractions[i]) * lower + fractions[i] * upper);
  }
  return quantiles;
}
} // namespace itk::ocl::detail
