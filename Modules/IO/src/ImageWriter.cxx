#include "ImageWriter.h"

#include "Formats.h"
#include "Messages.h"

namespace itkcl
{
namespace
{
template <typename TAction>
void NamingTheOutput(const AtomicFile & file, const TAction & action)
{
  const std::string start = Text("Cannot write ", file.Target(), ": ");
  try
  {
    action();
  }
  catch (const itk::OpenCLArgumentError & error)
  {
    throw itk::OpenCLArgumentError(start + error.what());
  }
  catch (const std::exception & error)
  {
    Refuse(start, file.Renamed(MessageOf(error)));
  }
}

/** A file's pixels are numbered from 0. */
ImageInfo FromIndexZero(ImageInfo image)
{
  for (unsigned int row = 0; row < Axes; ++row)
  {
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      image.Origin[row] +=
        image.Direction[row][axis] * image.Spacing[axis] * static_cast<double>(image.Largest.Index[axis]);
    }
  }
  image.Largest.Index = {};
  return image;
}
} // namespace

ImageWriter::ImageWriter(const std::string & path, const ImageInfo & image, const Provenance & origin)
  : m_File(path)
  , m_Image(image)
{
  const std::string extension = ExtensionOf(m_File.Path());
  const auto isNamed = [&](auto... names) { return (... || (extension == names)); };
  const auto create = isNamed(".nii", ".nii.gz", ".hdr", ".hdr.gz", ".img", ".img.gz") ? CreateNifti
                      : isNamed(".tif", ".tiff", ".btf", ".tf8")                       ? CreateTiff
                                                                                       : CreateWithItk;
  NamingTheOutput(m_File,
                  [&]
                  {
                    image.Largest.IsEmpty() ? Refuse("the image has no pixels.") : void();
                    m_Encoder = create(m_File, FromIndexZero(image), origin);
                  });
  m_File.CheckCompanions();
}

ImageWriter::~ImageWriter() = default;

bool ImageWriter::CanStream() const
{
  return m_Encoder->CanStream;
}

void ImageWriter::Write(const Box & slab, const char * pixels)
{
  Box part{ slab.OffsetIn(m_Image.Largest), slab.Size };
  if (!this->CanStream() && slab != m_Image.Largest)
  {
    const std::size_t all = m_Image.Pixel.Bytes(m_Image.Largest);
    m_Gathered.reserve(all);
    m_Gathered.insert(m_Gathered.end(), pixels, pixels + m_Image.Pixel.Bytes(slab));
    if (m_Gathered.size() < all)
    {
      return;
    }
    part = { {}, m_Image.Largest.Size };
    pixels = m_Gathered.data();
  }
  NamingTheOutput(m_File, [&] { m_Encoder->Write(part, pixels); });
}
} // namespace itkcl
