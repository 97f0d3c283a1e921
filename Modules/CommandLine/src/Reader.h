#ifndef Reader_h
#define Reader_h

#include "DicomSeries.h"
#include "itkImageSource.h"
#include "itkOpenCLAnyImage.h"

namespace itkcl
{
/** Reads an image file or a DICOM folder in its own pixel type, in slabs where the format allows. */
class Reader : public itk::ImageSource<AnyImage>
{
public:
  using Pointer = itk::SmartPointer<Reader>;

  /** Reads the header. Errors name the path. */
  static Pointer New(const std::string & path);

  const ImageInfo & Info() const { return m_Info; }
  const std::string & Path() const { return m_Path; }
  bool CanStream() const { return m_CanStream; }
  itk::IOPixelEnum PixelKind() const { return m_IO ? m_IO->GetPixelType() : itk::IOPixelEnum::RGB; }

  /** If this is a grey picture that was saved in colour, makes it scalar and returns true. */
  bool TakeAsGrey();

protected:
  void GenerateOutputInformation() override { this->GetOutput()->SetInfo(m_Info); }
  void EnlargeOutputRequestedRegion(itk::DataObject * output) override;
  void GenerateData() override;

private:
  explicit Reader(std::string path);
  void Open();
  void Read(const Box & slab, char * pixels) const;

  std::string m_Path;
  ImageInfo m_Info;
  itk::ImageIOBase::Pointer m_IO;
  std::optional<DicomSeries> m_Series;
  std::optional<std::size_t> m_NiftiOffset;
  std::vector<char> m_Grey;
  bool m_CanStream = false;
};
} // namespace itkcl

#endif
