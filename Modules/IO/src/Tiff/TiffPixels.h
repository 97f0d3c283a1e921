#ifndef TiffPixels_h
#define TiffPixels_h

#include "TiffFile.h"

namespace itkcl
{
/** The type that holds a page's samples. Throws if there is none, or if the page cannot be unpacked. */
ScalarType TypeOf(const TiffPage & page);

/** Rows of a plane, and where they go. */
struct TiffRows
{
  /** As stored. */
  std::int64_t First;
  std::int64_t End;

  /** See TiffPlane. */
  std::uint64_t Earlier;

  /** The place of the first sample of the first stored pixel, which may lie outside the memory, and the steps to the
   * next pixel and row; all in values. */
  std::ptrdiff_t Start;
  std::ptrdiff_t PixelStep;
  std::ptrdiff_t RowStep;
};

/** How many rows are unpacked together. */
std::int64_t RowsAtOnce(const TiffFile & file);

/** Reads from the file's current page. */
void ReadRows(const TiffFile & file, const TiffRows & rows, char * pixels);
} // namespace itkcl

#endif
