#ifndef Writer_h
#define Writer_h

#include "Draft.h"
#include "GzipWriter.h"
#include "Storage.h"

namespace itkcl
{
/** Writes an image, slab by slab where the format allows. Errors name the path. */
class Writer
{
public:
  /** Throws now if the format cannot hold such an image. */
  Writer(const std::string & path, const ImageInfo & info, itk::IOPixelEnum kind);

  bool CanStream() const { return m_Mode != Mode::Whole && !m_IsPlanar; }

  /** Takes the slabs in order. */
  void Write(const Box & slab, const char * pixels);

  /** Gives the finished file its name. */
  void Commit() const { m_Draft.Commit(); }

private:
  enum class Mode
  {
    Whole,
    Streamed,
    Appended,
    Packed
  };

  itk::ImageIOBase::Pointer NewIO(const ImageInfo & info) const;
  Storage TrySample();
  void WriteSlab(const Box & slab, const char * pixels);
  void WriteHeader();
  void Append(std::string_view bytes);
  void AppendPlanes(const char * pixels);

  Draft m_Draft;
  ImageInfo m_Info;
  itk::IOPixelEnum m_Kind;
  Mode m_Mode = Mode::Whole;
  bool m_IsPlanar = false;
  Storage m_Storage;
  std::optional<GzipWriter> m_Gzip;
  std::vector<char> m_Gathered;
};
} // namespace itkcl

#endif
