#ifndef Reader_h
#define Reader_h

#include "Commands.h"
#include "ImageReader.h"
#include "itkImageSource.h"
#include "itkOpenCLAnyImage.h"

#include <future>

namespace itkcl
{
/** A file as the source of a pipeline, in slabs where the format allows. */
class Reader : public itk::ImageSource<AnyImage>
{
public:
  using Pointer = itk::SmartPointer<Reader>;

  /** Reads the header. */
  static Pointer New(const std::string & path, const std::vector<std::string> & series = {});

  const FileHeader & Header() const { return m_File->Header(); }
  const ImageInfo & Info() const { return m_File->Info(); }
  const std::string & Path() const { return m_File->Path(); }
  bool CanStream() const { return this->Header().CanStream; }

  /** As ImageReader's. */
  bool TakeAsGrey();

  /** Starts to read the whole image on another thread, for the next update to take. It does nothing for a file that
   * needs a CrashGuard, because that diverts the whole process's signals and standard error. */
  void ReadAhead();

  /** The time spent on reading pixels, on any thread. */
  double Milliseconds() const { return m_Milliseconds; }

  /** Checks that --series has named something, and gives --spacing to the first file and to those on its grid. Null
   * readers are passed over. */
  static void Apply(const FileOptions & options, const std::vector<Pointer> & readers);

protected:
  ~Reader() override;
  void GenerateOutputInformation() override { this->GetOutput()->SetInfo(this->Info()); }
  void EnlargeOutputRequestedRegion(itk::DataObject * output) override;
  void GenerateData() override;

private:
  Reader() = default;
  void Read(AnyImage & image);

  std::optional<ImageReader> m_File;
  double m_Milliseconds = 0;
  std::future<AnyImage::Pointer> m_Ahead;
};
} // namespace itkcl

#endif
