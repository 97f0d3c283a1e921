#ifndef Writer_h
#define Writer_h

#include "Draft.h"
#include "Storage.h"

namespace itkcl
{
/** Writes an image, slab by slab where the format allows. Errors name the path. */
class Writer
{
public:
  /** Throws now if the format cannot hold such an image. */
  Writer(const std::string & path, const ImageInfo & info, itk::IOPixelEnum kind);

  bool CanStream() const { return m_Mode != Mode::Whole; }

  /** Takes the slabs in order. */
  void Write(const Box & slab, const char * pixels);

  /** Gives the finished file its name. */
  void Commit() const { m_Draft.Commit(); }

private:
  enum class Mode
  {
    Whole,
    Streamed,
    Appended
  };

  itk::ImageIOBase::Pointer NewIO(const ImageInfo & info) const;
  Storage TrySample();
  void WriteSlab(const Box & slab, const char * pixels);
  void WriteHeader();

  Draft m_Draft;
  ImageInfo m_Info;
  itk::IOPixelEnum m_Kind;
  Mode m_Mode = Mode::Whole;
  Storage m_Storage;
  std::vector<char> m_Gathered;
};
} // namespace itkcl

#endif
