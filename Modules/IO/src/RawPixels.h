#ifndef RawPixels_h
#define RawPixels_h

// NIfTI, MetaImage and NRRD keep their pixels as one array after a header, plain or deflated. Their libraries move it
// on one core and pad a file that is cut short, so it is moved here.

#include "Formats.h"
#include "PixelEncoding.h"

namespace itkcl
{
/** Where a file keeps such an array. */
struct FileLayout
{
  /** Throws if the file is missing or too short for so many bytes, as far as can be told without unpacking it. */
  void CheckLength(const ImageInfo & image, PixelFormat stored) const;

  /** Unpacks the array into `target`, or nowhere, and throws unless it is whole. */
  void Inflate(const ImageInfo & image, std::uint64_t bytes, char * target, const std::atomic<bool> & stop) const;

  fs::path File;

  /** By zlib or gzip. */
  bool IsDeflated = false;

  /** Where the stream starts in the file, and then where the pixels start in the unpacked stream. */
  std::uint64_t Start = 0;
  std::uint64_t Offset = 0;
};

DecoderPointer OpenRawPixels(FileHeader header, FileLayout layout, PixelEncoding encoding);

/** Writes `header` and then the pixels. A name that ends in .gz is packed. Of the encoding, the components' layout,
 * order and signs count. */
EncoderPointer CreateRawPixels(fs::path file, std::string header, const ImageInfo & image, PixelEncoding encoding = {});

/** Writes a whole small file. */
void WriteBytes(const fs::path & file, std::string_view bytes);
} // namespace itkcl

#endif
