#ifndef TiffFile_h
#define TiffFile_h

#include "Formats.h"

#include <tiffio.h>

namespace itkcl
{
/** One of a TIFF file's directories, which describes one picture. */
struct TiffPage
{
  bool IsLike(const TiffPage & other) const
  {
    return std::tie(Width, Height, Samples, Bits, Format) ==
           std::tie(other.Width, other.Height, other.Samples, other.Bits, other.Format);
  }

  /** Whether its rows are stored as columns. */
  bool IsTransposed() const { return Orientation > ORIENTATION_BOTLEFT; }

  std::uint64_t Offset = 0;
  std::uint32_t Width = 0;
  std::uint32_t Height = 0;
  std::uint16_t Samples = 1;
  std::uint16_t Bits = 1;
  std::uint16_t Format = SAMPLEFORMAT_UINT;
  std::uint16_t Photometric = PHOTOMETRIC_MINISBLACK;
  std::uint16_t Orientation = ORIENTATION_TOPLEFT;
  std::uint16_t Compression = COMPRESSION_NONE;
  bool HasAlpha = false;

  /** A thumbnail, a level of a pyramid or a transparency mask. */
  bool IsAuxiliary = false;
  std::string Description;

  /** The spacing along its rows and columns; in mm for a known unit, and otherwise in that of the description. */
  std::array<double, 2> Spacing{ 1, 1 };
  bool HasUnit = false;
};

/** An open file, for one thread. libtiff tells it of errors, and prints nothing. */
class TiffFile
{
public:
  TiffFile(const fs::path & file, const char * mode);

  TiffFile(const TiffFile &) = delete;
  TiffFile & operator=(const TiffFile &) = delete;

  operator TIFF *() const { return m_Tiff.get(); }

  /** What libtiff has said since the last check. */
  struct Faults
  {
    std::string First;
    bool IsLoss = false;
  };

  /** Throws if `succeeded` is false, or if something was lost. Other errors are about tags that spoil no pixel. */
  void Check(bool succeeded) const;

  /** After unpacking, any error counts. */
  void CheckPixels(bool succeeded) const { this->Check(succeeded && m_Faults.First.empty()); }

  template <typename T>
  T Field(std::uint32_t tag, T absent = {}) const
  {
    TIFFGetField(*this, tag, &absent);
    return absent;
  }

  /** A tag that libtiff does not know: its values, and how many they are. */
  std::pair<const char *, std::uint32_t> PrivateField(std::uint32_t tag) const;

  /** The current one. */
  TiffPage Page() const;

  /** From the current one on. */
  std::vector<TiffPage> Pages() const;

private:
  bool m_Writes;
  mutable Faults m_Faults;
  std::unique_ptr<TIFF, decltype(&TIFFClose)> m_Tiff{ nullptr, TIFFClose };
};
} // namespace itkcl

#endif
