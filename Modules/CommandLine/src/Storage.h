#ifndef Storage_h
#define Storage_h

#include "ImageFormats.h"

#include <filesystem>

namespace itkcl
{
/** Where and how a file keeps its pixels. ITK's readers pad a file that is cut short, so this is found beside them. */
struct Storage
{
  /** For a file whose header `io` has read. Throws for a value in the header that ITK would take for another. */
  static Storage Of(const itk::ImageIOBase & io, const ImageInfo & info);

  /** Throws if the file is too short, as far as can be told without unpacking it. */
  void CheckLength() const;

  /** Unpacks deflated pixels into `pixels`, or nowhere, and throws unless they are whole. */
  void Inflate(char * pixels) const;

  enum Packing
  {
    Plain,
    /** By zlib or gzip. */
    Deflated,
    /** In a way that only the format's own library knows. */
    Coded,
    /** In a list of files, as text, or by a code of any ratio. */
    Unknown
  };

  std::filesystem::path File;
  Packing Kind = Unknown;

  /** Where the stream starts in the file, and then where the pixels start in the unpacked stream. */
  std::uint64_t Start = 0;
  std::uint64_t Offset = 0;
  std::uint64_t Bytes = 0;

  /** Whether the stored bytes are the image's, with no swapping, scaling or reordering. */
  bool IsVerbatim = false;
  std::string SizeText;
};

/** Throws for a header whose numbers have decimal commas. */
void CheckDecimalPoints(const std::string & metaImage);

/** False if a file of one of the formats with a mark at their end, or their length in their header, is cut short. */
bool IsWhole(const itk::ImageIOBase & io);
} // namespace itkcl

#endif
