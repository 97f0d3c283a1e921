#include "DicomSeries.h"

#include "itkGDCMImageIO.h"
#include "itkGDCMSeriesFileNames.h"
#include "itkImageSeriesReader.h"
#include "itkOpenCLImageAccess.h"
#include "itkOpenCLText.h"

namespace itkcl
{
namespace
{
itk::ImageIOBase::Pointer Open(const std::string & file)
{
  const auto io = itk::GDCMImageIO::New();
  io->SetFileName(file);
  io->ReadImageInformation();
  return io;
}
} // namespace

DicomSeries::DicomSeries(const std::string & folder)
{
  const auto names = itk::GDCMSeriesFileNames::New();
  {
    // ITK warns of an empty folder, which is an error here.
    itk::Object::GlobalWarningDisplayOff();
    const std::shared_ptr<void> restore(nullptr, [](void *) { itk::Object::GlobalWarningDisplayOn(); });
    names->SetUseSeriesDetails(true);
    names->SetDirectory(folder);
    const std::vector<std::string> series = names->GetSeriesUIDs();
    if (series.size() != 1)
    {
      throw std::runtime_error(
        series.empty()
          ? "it is a folder with no DICOM images."
          : Text(
              "it holds ", series.size(), " DICOM series (", Join(series, ", "), "). Put one in a folder of its own."));
    }
    m_Files = names->GetFileNames(series.front());
  }

  m_Info = InfoOfFile(*Open(m_Files.front()));
  for (const std::string & file : m_Files)
  {
    const ImageInfo slice = InfoOfFile(*Open(file));
    if (slice.Largest != m_Info.Largest || slice.Pixel.Components != m_Info.Pixel.Components ||
        (m_Files.size() > 1 && slice.Largest.Size[2] > 1))
    {
      throw std::runtime_error(Text("its file ", file, " is not one slice of the same size as the first."));
    }
    // Slices with rescaling factors of their own can come in different types.
    m_Info.Pixel.Type = slice.Pixel.Type == m_Info.Pixel.Type ? m_Info.Pixel.Type : ScalarType::Double;
  }

  // The pixel type does not matter to the geometry, which is all that this reader is asked for.
  const auto reader = itk::ImageSeriesReader<itk::Image<short, 3>>::New();
  reader->SetImageIO(itk::GDCMImageIO::New());
  reader->SetFileNames(m_Files);
  reader->UpdateOutputInformation();
  const PixelFormat pixel = m_Info.Pixel;
  m_Info = GeometryOf<3>(*reader->GetOutput());
  m_Info.Pixel = pixel;
}

void DicomSeries::Read(const Box & slab, char * pixels) const
{
  const bool isOneFile = m_Files.size() == 1;
  for (std::int64_t z = isOneFile ? 0 : slab.Index[2]; z < (isOneFile ? 1 : slab.End(2)); ++z)
  {
    const auto io = Open(m_Files[z]);
    const ImageInfo slice = InfoOfFile(*io);
    std::vector<char> bytes(slice.Pixel.Bytes(slice.Largest));
    io->SetIORegion(FileRegion(slice.Largest, slice));
    io->Read(bytes.data());
    if (slice.Pixel == m_Info.Pixel)
    {
      std::copy(bytes.begin(), bytes.end(), pixels);
    }
    else
    {
      const std::size_t size = SizeOf(slice.Pixel.Type);
      for (std::size_t i = 0; i < bytes.size() / size; ++i)
      {
        reinterpret_cast<double *>(pixels)[i] = Scalar::Load(slice.Pixel.Type, bytes.data() + i * size).As<double>();
      }
    }
    pixels += m_Info.Pixel.Bytes(slice.Largest);
  }
}
} // namespace itkcl
