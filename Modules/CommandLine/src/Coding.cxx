#include "Coding.h"

#include "Threads.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <type_traits>

namespace itkcl
{
namespace
{
/** With ITK's roundings: integers pass through float. */
template <typename TStored>
void DecodeValues(const Coding & coding, TStored * stored, std::size_t first, std::size_t end, char * pixels)
{
  using Real = std::conditional_t<std::is_same_v<TStored, double>, double, float>;
  for (std::size_t i = first; coding.IsSwapped && i < end; ++i)
  {
    std::reverse(reinterpret_cast<char *>(stored + i), reinterpret_cast<char *>(stored + i + 1));
  }
  if (std::is_floating_point_v<TStored> && coding.ClearsNonFinite)
  {
    std::replace_if(
      stored + first, stored + end, [](TStored value) { return !std::isfinite(value); }, TStored{});
  }
  for (std::size_t i = first; coding.IsScaled && i < end; ++i)
  {
    const double value = static_cast<Real>(stored[i]);
    reinterpret_cast<Real *>(pixels)[i] = static_cast<Real>(value * coding.Slope + coding.Intercept);
  }
}
} // namespace

void Coding::Decode(char * stored, std::size_t pixelCount, PixelFormat format, char * pixels) const
{
  InStretches(pixelCount * format.Components,
              [&](std::size_t first, std::size_t length)
              {
                WithType(
                  Type,
                  [&](auto zero)
                  { DecodeValues(*this, reinterpret_cast<decltype(zero) *>(stored), first, first + length, pixels); });
              });
  const std::size_t size = SizeOf(Type);
  for (unsigned int plane = 0; IsPlanar && plane < format.Components; ++plane)
  {
    CopyValues(Type, pixelCount, stored + plane * pixelCount * size, 1, pixels + plane * size, format.Components);
  }
}

void CopyValues(ScalarType type,
                std::size_t count,
                const char * source,
                std::size_t sourceStep,
                char * target,
                std::size_t targetStep)
{
  InStretches(count,
              [&](std::size_t first, std::size_t length)
              {
                WithType(type,
                         [&](auto zero)
                         {
                           constexpr std::size_t size = sizeof(zero);
                           for (std::size_t i = first; i < first + length; ++i)
                           {
                             std::memcpy(target + i * targetStep * size, source + i * sourceStep * size, size);
                           }
                         });
              });
}
} // namespace itkcl
