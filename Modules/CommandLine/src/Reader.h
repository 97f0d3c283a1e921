#ifndef Reader_h
#define Reader_h

#include "DicomSeries.h"
#include "Draft.h"
#include "Storage.h"
#include "itkImageSource.h"
#include "itkOpenCLAnyImage.h"

#include <atomic>
#include <future>

namespace itkcl
{
/** Reads an image file or a DICOM folder in its own pixel type, in slabs where the format allows. */
class Reader : public itk::ImageSource<AnyImage>
{
public:
  using Pointer = itk::SmartPointer<Reader>;

  /** Reads the header. Errors name the path. `series` chooses in a DICOM folder that holds several. */
  static Pointer New(const std::string & path, const std::vector<std::string> & series = {});

  const ImageInfo & Info() const { return m_Info; }
  const std::string & Path() const { return m_Path; }
  bool CanStream() const { return m_CanStream; }
  itk::IOPixelEnum PixelKind() const { return m_IO ? m_IO->GetPixelType() : itk::IOPixelEnum::RGB; }

  bool IsColour() const;

  /** If this is a grey picture that was saved in colour, makes it scalar and returns true. */
  bool TakeAsGrey();

  /** Starts to read the whole image on another thread, for the next update to take. It does nothing for a file that
   * needs its format's own library, because those are run with the process's signals and standard error diverted. */
  void ReadAhead();

  /** The time spent on reading pixels, on any thread. */
  double Milliseconds() const { return m_Milliseconds; }

protected:
  ~Reader() override;
  void GenerateOutputInformation() override { this->GetOutput()->SetInfo(m_Info); }
  void EnlargeOutputRequestedRegion(itk::DataObject * output) override;
  void GenerateData() override;

private:
  explicit Reader(std::string path);
  void Open(const std::vector<std::string> & series);
  void FindFormat();
  void ReadWithLibrary(const Box & slab, char * pixels) const;
  void Read(const Box & slab, char * pixels);

  std::string m_Path;
  ImageInfo m_Info;
  itk::ImageIOBase::Pointer m_IO;
  std::optional<DicomSeries> m_Series;
  std::optional<Draft> m_Alias;
  Storage m_Storage;
  std::vector<char> m_Grey;
  bool m_CanStream = false;
  double m_Milliseconds = 0;
  std::atomic<bool> m_IsAbandoned{ false };
  std::future<AnyImage::Pointer> m_Ahead;
};
} // namespace itkcl

#endif
