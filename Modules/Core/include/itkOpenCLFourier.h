#ifndef itkOpenCLFourier_h
#define itkOpenCLFourier_h

#include "itkOpenCLQueue.h"

namespace itk::ocl::detail
{
/** The discrete Fourier transforms of all lines along one axis of a dense array. A complex value is two reals. The
 * backward transforms divide by the length, so they undo the forward ones. */
struct OpenCLFilters_EXPORT FourierLines
{
  enum Direction
  {
    Forward,
    Backward,
    /** These two are for axis 0. The complex side holds the first Length / 2 + 1 values of each line. */
    RealToHalf,
    HalfToReal
  };

  /** Whether plain sums do this much work in less time than a user would notice. They need no compiler for a new size,
   * and a line's result does not depend on the other lines. */
  static bool IsLittleWork(std::int64_t values, std::int64_t length, const Capabilities & caps);

  /** The least length from `length` on that has no prime factor above `greatestPrime`. */
  static std::int64_t SmoothLength(std::int64_t length, std::int64_t greatestPrime);

  /** The bytes of each buffer that Run() holds besides its input and output, at most. */
  std::vector<std::uint64_t> Temporaries(const Capabilities & caps) const;

  /** The two buffers must differ. The input stays as it is. */
  void Run(const Queue & queue, const OpenCLBuffer & input, const OpenCLBuffer & output) const;

  std::int64_t Length() const { return Size[Axis]; }
  /** The values between two neighbours on a line, and in the whole array. */
  std::int64_t Stride() const;
  std::int64_t Values() const { return Size[0] * Size[1] * Size[2] * Size[3]; }
  /** VkFFT has butterflies for the primes up to 13, and takes Bluestein's algorithm for other lengths. */
  bool TakesBluestein() const;
  bool HasRealSide() const { return Way == RealToHalf || Way == HalfToReal; }

  Direction Way;
  /** Float or double. */
  ScalarType Type;
  /** With the whole length, also where one side holds half. */
  std::array<std::int64_t, 4> Size;
  unsigned int Axis;
  /** Takes plain sums in place of the FFT. */
  bool BySums = false;
  /** HalfToReal takes two lines at a time, which is right only if their first and middle values are real. */
  bool PairsLines = true;
};
} // namespace itk::ocl::detail

#endif
