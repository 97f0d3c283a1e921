#ifndef FileHeader_h
#define FileHeader_h

#include "itkCommonEnums.h"
#include "itkOpenCLDeviceImage.h"

namespace itkcl
{
using namespace itk::ocl::detail;

/** What a file says of an image besides its grid and pixel type. It passes from a job's input to its output. */
struct Provenance
{
  /** The file's own word for the pixel's kind, which may be finer than PixelKind. */
  itk::IOPixelEnum Kind = itk::IOPixelEnum::VECTOR;

  /** The NIfTI header of the image that the values come from, and of the one whose grid they are on; or empty. */
  std::string NiftiOfValues;
  std::string NiftiOfGrid;

  /** The word for an output of these pixels. */
  itk::IOPixelEnum KindOf(PixelFormat pixel) const;
};

/** The kind of a microscope's channels, and of grey with alpha. */
inline constexpr auto Channels = itk::IOPixelEnum::VARIABLELENGTHVECTOR;

PixelKind KindNamed(itk::IOPixelEnum word);

/** One of the images that a file or a folder holds. */
struct Series
{
  std::string Number;
  std::string Description;
  std::string Size;

  /** DICOM's UID, or empty. */
  std::string Uid{};

  /** The name of one of its files, or empty. */
  std::string File{};
};

/** All that can be told of a file without its pixels. */
struct FileHeader
{
  /** Such as "NIfTI-1". */
  std::string Format;
  ImageInfo Image;
  Provenance Origin;

  /** All that it holds, if its format can hold several. */
  std::vector<Series> AllSeries;

  /** Whether one of the caller's choices names the series that is read. */
  bool IsChosen = false;

  /** Whether a slab costs less to read than the whole. */
  bool CanStream = false;

  /** Whether the library that reads its pixels may print, or crash, on a damaged file. */
  bool NeedsGuard = false;
};

/** The slowest axis that has more than one pixel. A slab is a range along it, and so one stretch of memory. */
unsigned int SlabAxis(const Box & image);

/** One of so many slabs of about equal size. */
Box SlabOf(const Box & image, std::int64_t number, std::int64_t count);

/** Where a slab starts in a region that holds it, in bytes. */
std::size_t SlabOffset(const Box & slab, const Box & whole, PixelFormat pixel);

/** How many of a unit make one of another, such as "nm" or "inch". Those under a millimetre are counted in micrometres,
 * and the others in millimetres. The unit is Unknown for a name that is no length. */
std::pair<LengthUnit, double> UnitNamed(const std::string & name);
} // namespace itkcl

#endif
