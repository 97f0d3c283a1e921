#include "PixelEncoding.h"

#include "Threads.h"
#include "itkByteSwapper.h"

#include <cstring>

namespace itkcl
{
namespace
{
template <typename TStored, typename TReal>
void Scale(const PixelEncoding & encoding,
           std::size_t count,
           const TStored * from,
           std::size_t fromStep,
           TReal * to,
           std::size_t toStep)
{
  ParallelFor(count,
              [&, slope = encoding.Slope, intercept = encoding.Intercept](std::size_t first, std::size_t length)
              {
                for (std::size_t i = first; i < first + length; ++i)
                {
                  to[i * toStep] = static_cast<TReal>(static_cast<double>(from[i * fromStep]) * slope + intercept);
                }
              });
}
} // namespace

void PixelEncoding::Decode(char * stored, std::size_t pixelCount, PixelFormat format, char * pixels) const
{
  const std::size_t components = format.Components;
  if (IsSwapped)
  {
    SwapBytes(stored, pixelCount * components, SizeOf(Type));
  }
  for (std::size_t component = 0; component < components; ++component)
  {
    const char * const from = stored + component * (IsPlanar ? pixelCount : 1) * SizeOf(Type);
    char * const to = pixels + (Order.empty() ? component : Order[component]) * SizeOf(format.Type);
    const std::size_t step = IsPlanar ? 1 : components;
    const auto scale = [&](auto zero)
    {
      const auto * values = reinterpret_cast<const decltype(zero) *>(from);
      format.Type == ScalarType::Float
        ? Scale(*this, pixelCount, values, step, reinterpret_cast<float *>(to), components)
        : Scale(*this, pixelCount, values, step, reinterpret_cast<double *>(to), components);
    };
    if (this->IsScaled() || Type != format.Type)
    {
      WithType(Type, scale);
    }
    else if (from != to)
    {
      CopyValues(Type, pixelCount, from, step, to, components);
    }
    if (component < IsNegated.size() && IsNegated[component])
    {
      Negate(format.Type, pixelCount, to, components);
    }
  }
}

void CopyValues(ScalarType type,
                std::size_t count,
                const char * source,
                std::ptrdiff_t sourceStep,
                char * target,
                std::ptrdiff_t targetStep)
{
  const auto copy = [&](auto zero, std::ptrdiff_t first, std::ptrdiff_t end)
  {
    constexpr std::ptrdiff_t size = sizeof(zero);
    if (sourceStep == 1 && targetStep == 1)
    {
      std::memcpy(target + first * size, source + first * size, (end - first) * size);
      return;
    }
    for (std::ptrdiff_t i = first; i < end; ++i)
    {
      std::memcpy(target + i * targetStep * size, source + i * sourceStep * size, size);
    }
  };
  ParallelFor(count,
              [&](std::size_t first, std::size_t length)
              { WithType(type, [&](auto zero) { copy(zero, first, first + length); }); });
}

void SwapBytes(char * values, std::size_t count, std::size_t size)
{
  ParallelFor(size > 1 ? count : 0,
              [&](std::size_t first, std::size_t length)
              {
                for (std::size_t i = first; i < first + length; ++i)
                {
                  std::reverse(values + i * size, values + (i + 1) * size);
                }
              });
}

void Negate(ScalarType type, std::size_t count, char * values, std::size_t step)
{
  WithType(type,
           [&](auto zero)
           {
             auto * const typed = reinterpret_cast<decltype(zero) *>(values);
             for (std::size_t i = 0; i < count; ++i)
             {
               typed[i * step] = zero - typed[i * step];
             }
           });
}

bool IsBigEndian()
{
  return itk::ByteSwapper<int>::SystemIsBigEndian();
}
} // namespace itkcl
