#include "itkOpenCLSummary.h"

#include "itkOpenCLChunkedReductions.h"

#include <cstring>

namespace itk::ocl::detail
{
namespace
{
/** As in Summarize.cl. */
struct Partial
{
  std::int64_t Sum[BinnedSum::Folds];
  std::int64_t Squares[BinnedSum::Folds];
  std::int32_t Level;
  std::int32_t HasNaN;
  char Lowest[8];
  char Highest[8];
};

/** More take longer to read and add up than a launch that merges them. */
constexpr std::int64_t MostPartialsToRead = 128;

constexpr std::int64_t LowWord = 0xFFFFFFFF;

/** The extremes of the partials. Zero has no sign, which would depend on the order of the pixels. */
std::pair<Scalar, Scalar> ExtremesOf(const std::vector<Partial> & partials, ScalarType type)
{
  return WithType(type,
                  [&](auto zero)
                  {
                    using T = decltype(zero);
                    T lowest = std::numeric_limits<T>::max();
                    T highest = std::numeric_limits<T>::lowest();
                    for (const Partial & partial : partials)
                    {
                      T value;
                      std::memcpy(&value, partial.Lowest, sizeof(T));
                      lowest = std::min(lowest, value);
                      std::memcpy(&value, partial.Highest, sizeof(T));
                      highest = std::max(highest, value);
                    }
                    return std::pair(Scalar(lowest == zero ? zero : lowest), Scalar(highest == zero ? zero : highest));
                  });
}
} // namespace

bool BinnedSum::IsInDouble(const OpenCLContext & context, ScalarType pixels)
{
  return SizeOf(pixels) == 8 ? HasDouble(context) : HasFastDouble(context);
}

void BinnedSum::AddDefines(OpenCLDefines & defines, bool isInDouble)
{
  defines.Set("FOLDS", Folds).Set("BIN_BITS", BinBits).Set("IN_DOUBLE", isInDouble);
}

void BinnedSum::Add(int exponent, const std::array<Wide, Folds> & folds)
{
  if (m_HasTerms == 0)
  {
    m_Exponent = exponent;
    m_HasTerms = 1;
  }
  for (; m_Exponent < exponent; m_Exponent += BinBits)
  {
    std::copy_backward(m_Folds.begin(), m_Folds.end() - 1, m_Folds.end());
    m_Folds.front() = {};
  }
  for (int fold = m_Exponent == exponent ? 0 : (m_Exponent - exponent) / BinBits, k = 0; fold < Folds; ++fold, ++k)
  {
    const std::int64_t low = m_Folds[fold].Low + folds[k].Low;
    m_Folds[fold] = { m_Folds[fold].High + folds[k].High + (low >> 32), low & LowWord };
  }
}

void BinnedSum::Add(int exponent, const std::int64_t * folds)
{
  std::array<Wide, Folds> wide;
  std::transform(folds, folds + Folds, wide.begin(), [](std::int64_t n) { return Wide{ n >> 32, n & LowWord }; });
  this->Add(exponent, wide);
}

void BinnedSum::Add(const BinnedSum & other)
{
  if (other.m_HasTerms != 0)
  {
    this->Add(other.m_Exponent, other.m_Folds);
  }
}

double BinnedSum::Value() const
{
  const double step = 1 / static_cast<double>(std::int64_t{ 1 } << BinBits);
  double value = 0;
  double unit = 1;
  for (const Wide & fold : m_Folds)
  {
    value += (0x1p32 * static_cast<double>(fold.High) + static_cast<double>(fold.Low)) * unit;
    unit *= step;
  }
  return m_Exponent == 0 ? value : std::ldexp(value, m_Exponent);
}

Summary::Summary(ScalarType type)
  : m_Minimum(Scalar::Highest(type))
  , m_Maximum(Scalar::Lowest(type))
{
}

Summary Summary::Of(const Reducer::Tile & tile, bool hasSums, bool isInDouble)
{
  KernelSource source = tile.Source("Summarize", 4);
  BinnedSum::AddDefines(source.Defines.Set("HAS_SUMS", hasSums), isInDouble);
  const std::int64_t groups = tile.Groups();
  const OpenCLBuffer buffer = tile.Lane.Allocate(groups * sizeof(Partial));
  tile.Launch(source, "summarize", groups, { buffer });
  const DeviceImage & image = tile.Images.front();
  const std::int64_t kept = groups > MostPartialsToRead ? Reducer::FewestGroups(image.Region.Pixels()) : groups;
  if (kept < groups)
  {
    tile.Lane.Kernel(source, "mergePartials")(
      kept * source.GroupSize, buffer, static_cast<cl_int>(groups), static_cast<cl_int>(kept));
  }
  const auto partials = tile.Lane.Read<Partial>(buffer, kept);

  Summary summary(image.Pixel.Type);
  summary.m_Count = image.Region.Pixels();
  std::tie(summary.m_Minimum, summary.m_Maximum) = ExtremesOf(partials, image.Pixel.Type);
  for (std::size_t group = 0; hasSums && group < partials.size(); ++group)
  {
    const Partial & partial = partials[group];
    summary.m_Sum.Add((partial.Level >> 1) * BinnedSum::BinBits, partial.Sum);
    summary.m_Squares.Add(partial.Level * BinnedSum::BinBits, partial.Squares);
    summary.m_HasNaN = summary.m_HasNaN || partial.HasNaN != 0;
  }
  return summary;
}

Summary Summary::Of(Reducer & pixels, bool hasSums)
{
  const bool isInDouble = BinnedSum::IsInDouble(pixels.Context(), pixels.PixelType());
  Summary total(pixels.PixelType());
  std::mutex mutex;
  const auto reduce = [&]
  {
    pixels.Pass([](std::int64_t count, const Capabilities &)
                { return BufferSizes{ Reducer::MostGroups(count) * sizeof(Partial) }; },
                [&] { total = Summary(pixels.PixelType()); },
                [&](const Reducer::Tile & tile)
                {
                  const Summary part = Of(tile, hasSums, isInDouble);
                  const std::lock_guard lock(mutex);
                  total.Add(part);
                });
    ChunkedReductions::Words words(sizeof(Summary) / sizeof(std::uint64_t));
    std::memcpy(words.data(), &total, sizeof(Summary));
    return words;
  };
  static_assert(std::is_trivially_copyable_v<Summary> && sizeof(Summary) % sizeof(std::uint64_t) == 0);
  const ChunkedReductions::Words words = ChunkedReductions::Total(ChunkedReductions::Kind::Summary, reduce);
  std::memcpy(static_cast<void *>(&total), words.data(), sizeof(Summary));
  return total;
}

void Summary::Add(const Summary & other)
{
  m_Minimum = std::min(m_Minimum, other.m_Minimum);
  m_Maximum = std::max(m_Maximum, other.m_Maximum);
  m_Sum.Add(other.m_Sum);
  m_Squares.Add(other.m_Squares);
  m_Count += other.m_Count;
  m_HasNaN = m_HasNaN || other.m_HasNaN;
}

bool Summary::IsFinite() const
{
  return !m_HasNaN && std::isfinite(m_Minimum.As<double>()) && std::isfinite(m_Maximum.As<double>());
}

double Summary::Variance() const
{
  const auto count = static_cast<double>(m_Count);
  const double sum = this->Sum();
  const double deviations = this->SumOfSquares() - sum * sum / count;
  return (deviations < 0 ? 0 : deviations) / (count - 1);
}
} // namespace itk::ocl::detail
