// The formats that are left to ITK whole.

#include "Gzip/ParallelInflate.h"
#include "ItkHeader.h"
#include "RawPixels.h"
#include "itkMetaDataObject.h"

namespace itkcl
{
namespace
{
bool CanRead(itk::ImageIOBase & io, const fs::path & file)
try
{
  return io.CanReadFile(file.string().c_str());
}
catch (const itk::ExceptionObject &)
{
  return false;
}

class ItkDecoder : public Decoder
{
public:
  ItkDecoder(const fs::path & file, itk::ImageIOBase & io, std::unique_ptr<ScratchFolder> alias, fs::path name)
    : m_Alias(std::move(alias))
    , m_Name(std::move(name))
    , m_Prototype(io.CreateAnother())
  {
    const std::string format = FormatOf(io);
    Header = ReadHeader(io, m_Name, format);
    Header.NeedsGuard = true;
    ImageInfo & image = Header.Image;
    Header.CanStream = io.CanStreamRead() && io.GetNumberOfDimensions() == image.Dimension;
    // These readers pad a file that is cut short.
    if (format == "Gipl" || format == "MRC" || (format == "VTK" && io.GetFileType() != itk::IOFileEnum::ASCII))
    {
      m_Layout = { file, ExtensionOf(file) == ".gipl.gz", 0, format == "Gipl" ? 256U : format == "MRC" ? 1024U : 0U };
      m_Layout.CheckLength(image, image.Pixel);
    }
    if (format == "BMP" && LittleEndian(FirstBytes(file, 6), 2) > fs::file_size(file))
    {
      Refuse("it is cut short.");
    }
    if (format == "MINC")
    {
      ReverseSpace(image, 0);
      ReverseSpace(image, 1);
      // ITK gives its time points as components.
      if (const auto & notes = io.GetMetaDataDictionary();
          image.Dimension == 3 && itk::ExposeMetaData(notes, "tstep", image.Spacing[3]))
      {
        itk::ExposeMetaData(notes, "tstart", image.Origin[3]);
        image.Largest.Size[3] = std::exchange(image.Pixel.Components, 1);
        image.Dimension = Axes;
        image.HasTime = true;
        Header.CanStream = false;
      }
    }
    if ((format == "BMP" || format == "JPEG2000") && image.Spacing == ImageInfo().Spacing)
    {
      image.Unit = LengthUnit::Unknown;
    }
  }

  ~ItkDecoder() override
  {
    const auto lock = LockItk();
    m_Prototype = nullptr;
  }

  void Read(const Box & slab, char * pixels) override
  {
    if (m_Layout.IsDeflated)
    {
      m_Layout.Inflate(Header.Image, Header.Image.Pixel.Bytes(slab), nullptr, IsAbandoned);
    }
    if (!Header.Image.HasTime)
    {
      return this->OpenAndRead(slab, pixels);
    }
    const PixelFormat pixel = Header.Image.Pixel;
    const std::int64_t count = Product(slab.Size, 0, 3);
    std::vector<char> mixed(pixel.Bytes(slab));
    this->OpenAndRead(slab, mixed.data());
    for (std::int64_t time = 0; time < slab.Size[3]; ++time)
    {
      CopyValues(pixel.Type, count, &mixed[time * pixel.Size()], slab.Size[3], pixels + time * count * pixel.Size(), 1);
    }
  }

private:
  /** Some readers keep their file open for as long as they live, and Windows then lets no output replace it. */
  void OpenAndRead(const Box & slab, char * pixels) const
  {
    const auto lock = LockItk();
    const itk::LightObject::Pointer object = m_Prototype->CreateAnother();
    auto & io = dynamic_cast<itk::ImageIOBase &>(*object);
    const ImageInfo now = ReadHeader(io, m_Name, Header.Format).Image;
    if (now.Pixel.Bytes(now.Largest) != Header.Image.Pixel.Bytes(Header.Image.Largest))
    {
      Refuse("it has changed since it was opened.");
    }
    ReadPixels(io, Header.Image, slab, pixels);
  }

  std::unique_ptr<ScratchFolder> m_Alias;
  fs::path m_Name;
  itk::LightObject::Pointer m_Prototype;
  FileLayout m_Layout;
};
} // namespace

DecoderPointer OpenWithItk(const fs::path & file)
{
  const auto lock = LockItk();
  std::unique_ptr<ScratchFolder> alias;
  // Where the file system does not tell cases, that name is the file's already.
  fs::path name = WriterFor(file) ? WithLowercaseExtension(file) : file;
  if (std::error_code ignored; !fs::equivalent(name, file, ignored))
  {
    alias = std::make_unique<ScratchFolder>();
    name = alias->Path() / WithLowercaseExtension(file.filename());
    fs::create_symlink(fs::absolute(file), name);
  }
  for (const auto & object : itk::ObjectFactoryBase::CreateAllInstance("itkImageIOBase"))
  {
    const itk::ImageIOBase::Pointer io = dynamic_cast<itk::ImageIOBase *>(object.GetPointer());
    const std::string format = FormatOf(*io);
    // These are here only to write.
    if (format != "GDCM" && format != "JPEG" && format != "PNG" && CanRead(*io, name))
    {
      return std::make_unique<ItkDecoder>(file, *io, std::move(alias), name);
    }
  }
  return nullptr;
}
} // namespace itkcl
