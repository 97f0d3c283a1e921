#ifndef TiffSeries_h
#define TiffSeries_h

// How the pages of a TIFF file make up images. The format itself does not say; each program has a way of its own.

#include "TiffFile.h"

namespace itkcl
{
/** Where the picture of one channel, slice and time point is. */
struct TiffPlane
{
  /** Another file of the same folder, or empty. */
  std::string File{};
  std::optional<std::size_t> Page{};

  /** How many planes lie before it, where one page stands for planes that follow each other in the file. */
  std::uint64_t Earlier = 0;
};

struct TiffSeries
{
  /** Sets the numbers of planes. `order` has the letters C, Z and T, the one that varies fastest first. */
  void SetShape(const std::string & order, std::int64_t channels, std::int64_t slices, std::int64_t times);

  /** A plane's place in Planes. */
  std::size_t PlaneAt(std::int64_t channel, std::int64_t slice, std::int64_t time) const
  {
    return channel * Steps[0] + slice * Steps[1] + time * Steps[2];
  }

  /** Takes the pages from `first` on, or one that stands for all. */
  void TakePages(std::size_t first, bool isOnePage);

  std::string Format = "TIFF";
  std::string Name;

  /** Without the pixel type, and perhaps without the sizes along x and y. */
  ImageInfo Grid;

  /** How many planes each pixel has. A plane may have several samples too. */
  std::int64_t ChannelCount = 1;
  std::array<std::int64_t, 3> Steps{};
  std::vector<TiffPlane> Planes;

  /** ImageJ stores signed 16-bit values with 32768 added. */
  bool IsOffsetBinary = false;

  /** Whether it is a small copy of the first series. */
  bool IsReduction = false;
};

/** Reads all the `pages` of a file that has just been opened. */
std::vector<TiffSeries> FindSeries(const fs::path & path, const TiffFile & file, std::vector<TiffPage> & pages);

/** From the description of the first page. */
TiffSeries ImageJSeries(const std::vector<TiffPage> & pages, std::uint64_t fileSize);
std::vector<TiffSeries> OmeSeries(const fs::path & file, const std::string & xml, std::size_t pageCount);

/** The description for an image whose planes come channel by channel, then by slice and then by time. */
std::string ImageJDescription(const ImageInfo & image, unsigned int samples);
std::string OmeDescription(const ImageInfo & image, unsigned int samples);

/** Neither has a field for a direction, so it is added as a text: the matrix by rows. */
std::string DirectionText(const ImageInfo & image);
void SetDirection(ImageInfo & image, const std::string & text);
} // namespace itkcl

#endif
