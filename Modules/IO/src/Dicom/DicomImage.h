#ifndef DicomImage_h
#define DicomImage_h

#include "DicomFile.h"
#include "vnl/vnl_vector_fixed.h"

namespace itkcl
{
using Point = vnl_vector_fixed<double, 3>;

inline constexpr std::string_view RleSyntax = "1.2.840.10008.1.2.5";

/** How stored values become those of the modality, such as Hounsfield units or grays (PS3.3, C.11.1). */
struct ValueMap
{
  double Slope = 1;
  double Intercept = 0;

  /** If there is a table, it takes the place of the line. Its first entry is for this stored value. */
  std::shared_ptr<const std::vector<std::uint16_t>> Table{};
  std::int64_t FirstInTable = 0;
};

/** What frames must share to be slices of one volume. */
struct SliceShape
{
  bool IsLike(const SliceShape & other) const;

  std::int64_t Columns = 0;
  std::int64_t Rows = 0;
  unsigned int Samples = 1;

  /** Along a row, and down a column. */
  std::array<Point, 2> Directions{ Point(1, 0, 0), Point(0, 1, 0) };
  std::array<double, 2> Spacing{ 1, 1 };
  bool HasSpacing = false;
  bool HasPosition = false;
};

struct DicomImage;

/** One picture of a file. */
struct DicomFrame
{
  /** For errors. */
  std::string Name() const;

  const DicomImage * Image = nullptr;
  std::size_t Number = 0;
  SliceShape Shape;
  Point Position{ 0.0 };

  /** The distance to the next slice, where positions do not tell it; or 0. */
  double Thickness = 0;
  ValueMap Values;

  /** Frames at one place are put in the order of these numbers. */
  std::vector<double> Order;

  /** In seconds; NaN if it is not known. */
  double Time = std::nan("");
};

/** What a file's attributes say of its pixels. */
struct DicomImage
{
  /** `name` is what errors call the file. */
  DicomImage(fs::path file, std::string name);
  DicomImage(const DicomImage &) = delete;

  /** The type of the stored values. */
  ScalarType Type() const;

  fs::path File;
  std::string Name;

  /** As DicomFile's; it also tells of an image that is not supported. A file with neither this nor frames is no image.
   */
  std::string Fault;
  std::string SopClass;
  std::string InstanceUid;
  Series Of;
  bool IsLocalizer = false;
  bool IsCompressed = false;

  unsigned int BitsAllocated = 0;
  unsigned int BitsStored = 0;
  bool IsSigned = false;
  bool IsReal = false;
  std::string Photometric;
  std::vector<DicomFrame> Frames;
};

/** The stored values of all frames, with their samples side by side and any colours as RGB. */
std::vector<char> ReadStoredValues(const DicomImage & image);
} // namespace itkcl

#endif
