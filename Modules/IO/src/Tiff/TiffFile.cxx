#include "TiffFile.h"

#include <cstdarg>
#include <cstring>

namespace itkcl
{
namespace
{
int Note(TiffFile::Faults & faults, const char * format, va_list arguments)
{
  std::array<char, 300> message{};
  static_cast<void>(std::vsnprintf(message.data(), message.size(), format, arguments));
  faults.First = faults.First.empty() ? message.data() : faults.First;
  return 1;
}

int OnError(TIFF * /*tiff*/, void * faults, const char * /*module*/, const char * format, va_list arguments)
{
  return Note(*static_cast<TiffFile::Faults *>(faults), format, arguments);
}

/** libtiff only warns when it drops a tag that lies past the file's end, or makes up pixels. */
int OnWarning(TIFF * /*tiff*/, void * data, const char * module, const char * format, va_list arguments)
{
  auto & faults = *static_cast<TiffFile::Faults *>(data);
  const bool isLoss = std::strstr(format, "IO error") != nullptr || std::strstr(format, "Premature E") != nullptr ||
                      (module != nullptr && std::strcmp(module, "JPEGLib") == 0);
  faults.IsLoss = faults.IsLoss || isLoss;
  return isLoss ? Note(faults, format, arguments) : 1;
}

/** libtiff holds a resolution as a float, so 0.9 would come back as 0.90000002. */
double ToSevenDigits(double value)
{
  const double scale = std::pow(10, 6 - std::floor(std::log10(value)));
  return std::round(value * scale) / scale;
}
} // namespace

TiffFile::TiffFile(const fs::path & file, const char * mode)
  : m_Writes(mode[0] == 'w')
{
  TIFFOpenOptions * const options = TIFFOpenOptionsAlloc();
  TIFFOpenOptionsSetErrorHandlerExtR(options, OnError, &m_Faults);
  TIFFOpenOptionsSetWarningHandlerExtR(options, OnWarning, &m_Faults);
  errno = 0;
  // A mapped file that another program shortens would raise a signal.
  m_Tiff.reset(TIFFOpenExt(file.string().c_str(), Text(mode, 'm').c_str(), options));
  TIFFOpenOptionsFree(options);
  this->Check(m_Tiff != nullptr);
}

void TiffFile::Check(bool succeeded) const
{
  const Faults faults = std::exchange(m_Faults, {});
  if (!succeeded || faults.IsLoss)
  {
    m_Writes ? CheckDisk() : void();
    Refuse(m_Writes ? "libtiff has failed" : "it is cut short or damaged",
           faults.First.empty() ? "." : " (" + faults.First + ").");
  }
}

std::pair<const char *, std::uint32_t> TiffFile::PrivateField(std::uint32_t tag) const
{
  std::uint32_t count = 0;
  const char * values = nullptr;
  const TIFFField * const field = TIFFFindField(*this, tag, TIFF_ANY);
  if (field != nullptr && TIFFFieldIsAnonymous(field) != 0)
  {
    TIFFGetField(*this, tag, &count, &values);
  }
  return { values, count };
}

TiffPage TiffFile::Page() const
{
  TiffPage page;
  page.Offset = TIFFCurrentDirOffset(*this);
  page.Width = this->Field(TIFFTAG_IMAGEWIDTH, page.Width);
  page.Height = this->Field(TIFFTAG_IMAGELENGTH, page.Height);
  page.Samples = this->Field(TIFFTAG_SAMPLESPERPIXEL, page.Samples);
  page.Bits = this->Field(TIFFTAG_BITSPERSAMPLE, page.Bits);
  page.Format = this->Field(TIFFTAG_SAMPLEFORMAT, page.Format);
  page.Photometric = this->Field(TIFFTAG_PHOTOMETRIC, page.Photometric);
  page.Orientation = this->Field(TIFFTAG_ORIENTATION, page.Orientation);
  page.Compression = this->Field(TIFFTAG_COMPRESSION, page.Compression);
  page.IsAuxiliary = (this->Field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0;
  page.Description = this->Field(TIFFTAG_IMAGEDESCRIPTION, "");
  if (this->Field<std::uint32_t>(TIFFTAG_IMAGEDEPTH) > 1)
  {
    Refuse("its pages have a depth, which is not supported.");
  }
  std::uint16_t extras = 0;
  const std::uint16_t * meanings = nullptr;
  TIFFGetField(*this, TIFFTAG_EXTRASAMPLES, &extras, &meanings);
  page.HasAlpha = extras == 1 && meanings[0] != EXTRASAMPLE_UNSPECIFIED;

  const auto unit = this->Field<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT, RESUNIT_NONE);
  const double length = unit == RESUNIT_INCH ? 25.4 : unit == RESUNIT_CENTIMETER ? 10 : 1;
  const auto across = this->Field<float>(TIFFTAG_XRESOLUTION);
  const auto down = this->Field(TIFFTAG_YRESOLUTION, across);
  if (std::isnormal(across) && std::isnormal(down) && across > 0 && down > 0)
  {
    page.Spacing = { ToSevenDigits(length / across), ToSevenDigits(length / down) };
    page.HasUnit = length != 1;
  }
  return page;
}

std::vector<TiffPage> TiffFile::Pages() const
{
  std::vector<TiffPage> pages{ this->Page() };
  while (TIFFLastDirectory(*this) == 0)
  {
    this->Check(TIFFReadDirectory(*this) != 0);
    pages.push_back(this->Page());
  }
  return pages;
}
} // namespace itkcl
