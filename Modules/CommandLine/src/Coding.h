#ifndef Coding_h
#define Coding_h

#include "itkOpenCLDeviceImage.h"

namespace itkcl
{
using namespace itk::ocl::detail;

/** How a file's bytes, once unpacked, stand for the pixels that ITK's reader gives. */
struct Coding
{
  /** `stored` is changed. It is the same memory as `pixels` unless the types differ or the components are planar. */
  void Decode(char * stored, std::size_t pixelCount, PixelFormat format, char * pixels) const;

  ScalarType Type = ScalarType::UInt8;
  bool IsSwapped = false;

  /** Whether each component is a whole image, one after the other. */
  bool IsPlanar = false;

  /** ITK's NIfTI reader turns NaN and infinities into 0. */
  bool ClearsNonFinite = false;

  /** The pixels are then real. */
  bool IsScaled = false;
  double Slope = 1;
  double Intercept = 0;
};

/** Copies `count` values that lie so many values apart. */
void CopyValues(ScalarType type,
                std::size_t count,
                const char * source,
                std::size_t sourceStep,
                char * target,
                std::size_t targetStep);
} // namespace itkcl

#endif
