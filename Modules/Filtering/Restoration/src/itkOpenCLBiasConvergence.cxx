#include "itkOpenCLBiasConvergence.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
struct RunningVariance
{
  static constexpr std::size_t Lanes = 16;
  static constexpr std::size_t Block = 32 * Lanes;

  /** The mean's step is rounded away for a smaller deviation. */
  float Dead() const { return Seen * Mean * 0x1p-26F; }

  void Take(float ratio)
  {
    if (ratio != 0)
    {
      const float deviation = ratio - Mean;
      Squares += deviation * deviation * (1 - 1 / ++Seen);
      Mean = std::abs(deviation) > this->Dead() ? static_cast<float>(Mean * (1 - 1.0 / Seen) + ratio / Seen) : Mean;
    }
  }

  /** False if the block would move the mean. Otherwise its order does not matter: each lane starts from the sum so far,
   * and so rounds its terms as that would. */
  bool TakeBlock(const float * ratios)
  {
    const float limit = this->Dead() * this->Dead();
    std::array<float, Lanes> sums;
    std::array<int, Lanes> counts{};
    std::array<int, Lanes> moves{};
    sums.fill(Squares);
    for (const float * some = ratios; some != ratios + Block; some += Lanes)
    {
      for (std::size_t lane = 0; lane < Lanes; ++lane)
      {
        const int isCounted = some[lane] != 0 ? 1 : 0;
        const float deviation = (some[lane] - Mean) * static_cast<float>(isCounted);
        sums[lane] += deviation * deviation;
        counts[lane] += isCounted;
        moves[lane] |= deviation * deviation > limit ? 1 : 0;
      }
    }
    if (moves != std::array<int, Lanes>{})
    {
      return false;
    }
    const float before = Squares;
    for (std::size_t lane = 0; lane < Lanes; ++lane)
    {
      Squares += sums[lane] - before;
      Seen = std::min(Seen + static_cast<float>(counts[lane]), 0x1p24F);
    }
    return true;
  }

  float Seen = 0;
  float Mean = 0;
  float Squares = 0;
};
} // namespace

double VariationAsInItk(const Queue & queue, const DeviceImage & ratios, double count, double enough)
{
  constexpr std::size_t chunk = 1 << 19;
  const std::shared_ptr<void> memory = queue.AllocateHost(chunk * sizeof(float));
  const auto * const values = static_cast<const float *>(memory.get());
  const auto pixels = static_cast<std::size_t>(ratios.Scalars());
  const double freedom = std::max(std::min(count, 0x1p24) - 1, 1.0);
  RunningVariance running;
  double variation = 0;
  for (std::size_t first = 0; first < pixels && !(variation > 1.02 * enough); first += chunk)
  {
    const std::size_t length = std::min(chunk, pixels - first);
    queue.Read(ratios, memory.get(), length * sizeof(float), first * sizeof(float));
    for (std::size_t start = 0; start < length; start += RunningVariance::Block)
    {
      const std::size_t size = std::min(RunningVariance::Block, length - start);
      if (size < RunningVariance::Block || !running.TakeBlock(values + start))
      {
        std::for_each_n(values + start, size, [&](float ratio) { running.Take(ratio); });
      }
    }
    variation = running.Seen > 0 ? std::sqrt(running.Squares / freedom) / running.Mean : 0;
  }
  return variation;
}
} // namespace itk::ocl::detail
