#ifndef itkOpenCLBitImage_h
#define itkOpenCLBitImage_h

#include "itkOpenCLDeviceImage.h"

namespace itk::ocl::detail
{
/** A mask with one bit per pixel, lowest bit first. Each row starts a new 32-bit word. */
struct OpenCLFilters_EXPORT BitImage : OpenCLBuffer
{
  /** Which pixels are set. */
  struct Test
  {
    Scalar Value;
    bool IsEqual = true;

    /** The bit of the places that the image does not have. */
    bool Outside = false;
  };

  BitImage() = default;

  /** Uninitialised, with `spare` words after the last row. */
  BitImage(const Queue & queue, const Box & region, std::int64_t spare = 0);

  static std::int64_t WordsFor(const Box & region)
  {
    return DivideUp(region.Size[0], 32) * region.Size[1] * region.Size[2] * region.Size[3];
  }

  /** Sets every word. The image must start a whole number of words into the region. With `intersect`, only bits that
   * are set already can stay set. */
  void Pack(const Queue & queue, const DeviceImage & image, const Test & test, bool intersect = false) const;

  /** The region's size, with x counted in words. */
  cl_int4 Grid() const
  {
    return ToInt4({ DivideUp(Region.Size[0], 32), Region.Size[1], Region.Size[2], Region.Size[3] });
  }

  cl_int Words() const { return static_cast<cl_int>(this->GetSize() / sizeof(cl_uint)); }

  Box Region;
};
} // namespace itk::ocl::detail

#endif
