#ifndef ImageWriter_h
#define ImageWriter_h

#include "AtomicFile.h"
#include "FileHeader.h"

namespace itkcl
{
class Encoder;

/** Writes an image, slab by slab where the format allows. The name's extension chooses the format. Errors name the
 * path. Writers may be used on several threads at once, each on one. */
class ImageWriter
{
public:
  /** Throws now if the format cannot hold such an image, or its geometry. */
  ImageWriter(const std::string & path, const ImageInfo & image, const Provenance & origin);
  ~ImageWriter();

  /** If not, it holds the slabs in memory until it has them all. */
  bool CanStream() const;

  /** Takes the slabs in order. */
  void Write(const Box & slab, const char * pixels);

  /** To be committed after the last slab. */
  const AtomicFile & File() const { return m_File; }

private:
  AtomicFile m_File;
  ImageInfo m_Image;
  std::unique_ptr<Encoder> m_Encoder;
  std::vector<char> m_Gathered;
};
} // namespace itkcl

#endif
