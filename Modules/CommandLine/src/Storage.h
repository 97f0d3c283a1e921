#ifndef Storage_h
#define Storage_h

#include "Coding.h"
#include "ImageFormats.h"

#include <atomic>
#include <filesystem>
#include <optional>

namespace itkcl
{
/** Where and how a file keeps its pixels. ITK's readers pad a file that is cut short, so this is found beside them. */
struct Storage
{
  /** For a file whose header `io` has read. Throws for a value in the header that ITK would take for another. */
  static Storage Of(const itk::ImageIOBase & io, const ImageInfo & info);

  /** Throws if the file is too short, as far as can be told without unpacking it. */
  void CheckLength() const;

  /** Unpacks deflated pixels into `stored`, or nowhere, and throws unless they are whole. */
  void Inflate(char * stored, const std::atomic<bool> & stop) const;

  /** Whether Read() takes less than the whole image. */
  bool HasSlabs() const { return Kind == Plain && !Direct->IsPlanar; }

  /** Needs Direct. It prints nothing and cannot crash, so any thread may call it. Setting `stop` may make it throw. */
  void Read(const ImageInfo & info, const Box & slab, char * pixels, const std::atomic<bool> & stop) const;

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

  /** No value if only the format's own library can make the image's pixels of the stored bytes. */
  std::optional<Coding> Direct;
  std::string SizeText;
};

/** Whether a MetaImage or NRRD header takes this name of its pixels' file for a list or a pattern. */
bool NamesSeveralFiles(const std::string & name);

/** Has all cores take the page faults of new memory, on huge pages where there are any. */
void TakePages(char * memory, std::size_t bytes);

/** Throws for a header whose numbers have decimal commas. */
void CheckDecimalPoints(const std::string & metaImage);
} // namespace itkcl

#endif
