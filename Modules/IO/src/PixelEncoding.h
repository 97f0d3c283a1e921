#ifndef PixelEncoding_h
#define PixelEncoding_h

#include "itkOpenCLDeviceImage.h"

namespace itkcl
{
using namespace itk::ocl::detail;

/** How a file's bytes, once unpacked, stand for pixels. */
struct PixelEncoding
{
  bool IsScaled() const { return Slope != 1 || Intercept != 0; }

  /** Whether the stored bytes can be decoded where they lie. */
  bool IsInPlace(PixelFormat format) const { return Type == format.Type && !IsPlanar && Order.empty(); }

  /** `stored` is changed. It is the same memory as `pixels` if IsInPlace(). */
  void Decode(char * stored, std::size_t pixelCount, PixelFormat format, char * pixels) const;

  ScalarType Type = ScalarType::UInt8;
  bool IsSwapped = false;

  /** Whether each component is a whole image, one after the other. */
  bool IsPlanar = false;

  /** The pixels are real unless these are 1 and 0. */
  double Slope = 1;
  double Intercept = 0;

  /** For each stored component, its place in a pixel. Empty if they are in order. */
  std::vector<unsigned int> Order{};

  /** For each of a vector's first components, whether it points the other way. */
  std::array<bool, 2> IsNegated{};
};

/** Copies `count` values that lie so many values apart. */
void CopyValues(ScalarType type,
                std::size_t count,
                const char * source,
                std::ptrdiff_t sourceStep,
                char * target,
                std::ptrdiff_t targetStep);

void SwapBytes(char * values, std::size_t count, std::size_t size);
void Negate(ScalarType type, std::size_t count, char * values, std::size_t step);
bool IsBigEndian();
} // namespace itkcl

#endif
