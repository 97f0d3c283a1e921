#ifndef DicomSeries_h
#define DicomSeries_h

#include "ImageFormats.h"

namespace itkcl
{
/** The slices in a DICOM folder, in ITK's order and with ITK's geometry. */
class DicomSeries
{
public:
  /** If the folder holds several series, `choices` must name one, by its number, description or UID. Throws if slices
   * are missing, repeated or damaged. */
  DicomSeries(const std::string & folder, const std::vector<std::string> & choices);

  const ImageInfo & Info() const { return m_Info; }
  const std::vector<std::string> & Files() const { return m_Files; }

  /** Reads a range of slices. */
  void Read(const Box & slab, char * pixels);

private:
  std::vector<std::string> m_Files;

  /** For each file, the IO that has checked it, until its pixels are read. Null past a bound on memory. */
  std::vector<itk::ImageIOBase::Pointer> m_Opened;
  ImageInfo m_Info;
};
} // namespace itkcl

#endif
