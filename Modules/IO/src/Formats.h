#ifndef Formats_h
#define Formats_h

// What each format gives to ImageReader and ImageWriter. Errors are the second half of a sentence, such as "it is cut
// short.", before which those put the path.

#include "AtomicFile.h"
#include "FileHeader.h"
#include "itkOpenCLText.h"

#include <atomic>

namespace itkcl
{
namespace fs = std::filesystem;
using Choices = std::vector<std::string>;

/** An open file. */
class Decoder
{
public:
  virtual ~Decoder() = default;
  virtual void Read(const Box & slab, char * pixels) = 0;

  /** Fills in the header's list of series, and gives the place in it of the one to read. `usual` is the one that needs
   * no choice. */
  std::size_t Choose(std::vector<Series> all, const Choices & choices, std::optional<std::size_t> usual = {});

  FileHeader Header;

  /** Whether the last component is alpha. */
  bool HasAlpha = false;

  /** Whether it has named other files of its folder as parts of its image. */
  bool SpansFiles = false;
  std::atomic<bool> IsAbandoned{ false };
};

/** A file that is being written. It gets the slabs in order, or the whole image if it cannot stream. */
class Encoder
{
public:
  virtual ~Encoder() = default;
  virtual void Write(const Box & slab, const char * pixels) = 0;

  bool CanStream = true;
};

using DecoderPointer = std::unique_ptr<Decoder>;
using EncoderPointer = std::unique_ptr<Encoder>;

template <typename... TParts>
[[noreturn]] void Refuse(const TParts &... parts)
{
  throw std::runtime_error(Text(parts...));
}

/** Finds the format of a file, and checks the grid that it gives. */
DecoderPointer OpenFile(const fs::path & file, const Choices & choices);

/** These two give null for a folder without such files. */
DecoderPointer OpenDicom(const fs::path & fileOrFolder, const Choices & choices);
DecoderPointer OpenNumberedSlices(const fs::path & folder, const Choices & choices);

DecoderPointer OpenJpeg(const fs::path & file);
DecoderPointer OpenMetaImage(const fs::path & file);
DecoderPointer OpenNifti(const fs::path & file);
DecoderPointer OpenNrrd(const fs::path & file);
DecoderPointer OpenPng(const fs::path & file);
DecoderPointer OpenTiff(const fs::path & file, const Choices & choices);

/** Null if none of ITK's other formats knows the file. */
DecoderPointer OpenWithItk(const fs::path & file);

/** These throw at once for an image that the format cannot hold. Its first index is 0. */
EncoderPointer CreateNifti(const AtomicFile & file, const ImageInfo & image, const Provenance & origin);
EncoderPointer CreateTiff(const AtomicFile & file, const ImageInfo & image, const Provenance & origin);
EncoderPointer CreateWithItk(const AtomicFile & file, const ImageInfo & image, const Provenance & origin);

/** In lower case, with a ".gz" after it if there is one, such as ".nii.gz". */
std::string ExtensionOf(const fs::path & file);

/** Fewer bytes where the file ends. */
std::string FirstBytes(const fs::path & file, std::size_t count);

/** A file that a header names. It is looked for beside the header, and beside what that links to. */
fs::path Beside(const fs::path & header, const fs::path & name);

/** Whether a file starts as DICOM does, with or without the preamble. */
bool LooksLikeDicom(const std::string & start);

/** Multiplies the spacing and origin of the axes of space. */
void SetUnit(ImageInfo & image, std::pair<LengthUnit, double> unit);

/** How many of the second unit make one of the first; 1 if either is unknown. */
double Ratio(LengthUnit from, LengthUnit to);

/** The seconds in a unit such as "ms"; 1 for any other name. */
double SecondsIn(const std::string & unit);

/** Between spaces, and so that they read back exactly. */
std::string NumbersText(const std::vector<double> & numbers);

/** The numbers in a text, up to the first word that is none. */
std::vector<double> NumbersIn(const std::string & text);
} // namespace itkcl

#endif
