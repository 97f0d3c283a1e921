#ifndef ImageReader_h
#define ImageReader_h

#include "FileHeader.h"

#include <memory>

namespace itkcl
{
class Decoder;

/** A file or a folder holds several series, and the choices name none of them, or more than one. */
class SeveralSeries : public itk::OpenCLArgumentError
{
public:
  SeveralSeries(const std::string & message, std::vector<Series> all)
    : OpenCLArgumentError(message)
    , All(std::move(all))
  {
  }

  std::vector<Series> All;
};

/** Reads an image file, or a folder of slices, in its own pixel type. Errors name the path. Readers may be used on
 * several threads at once, each on one. */
class ImageReader
{
public:
  /** Reads the header. Where there are several series, `choices` must name one by its number, description or UID. */
  explicit ImageReader(std::string path, const std::vector<std::string> & choices = {});
  ~ImageReader();

  const std::string & Path() const { return m_Path; }
  const FileHeader & Header() const;
  const ImageInfo & Info() const { return this->Header().Image; }

  /** The slab must be the whole image, unless the header says that it can stream. `pixels` is new memory. */
  void Read(const Box & slab, char * pixels);

  /** Makes a Read() on another thread end soon, perhaps with an exception. */
  void Abandon();

  /** If this is a grey picture that was saved in colour or with alpha, makes it scalar and returns true. */
  bool TakeAsGrey();

  /** Puts another spacing and unit in place of the file's. */
  void Correct(const std::array<double, Axes> & spacing, LengthUnit unit);

private:
  std::string m_Path;
  std::unique_ptr<Decoder> m_Decoder;
};

/** Throws if there are choices and files with series, but no choice names any that is read. */
void RequireChoiceTaken(const std::vector<const ImageReader *> & readers, const std::vector<std::string> & choices);

/** The table of series that errors show, with a line break before each row. */
std::string Listing(const std::vector<Series> & all);
} // namespace itkcl

#endif
