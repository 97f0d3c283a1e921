#include "Fixture.h"
#include "itkMetaImageIO.h"
#include "itkNiftiImageIO.h"

#include <filesystem>

namespace test
{
bool HasRealImages()
{
  return std::filesystem::is_directory(Environment("ITKCL_TEST_DATA"));
}

Picture ReadRealImage(const std::string & path)
{
  const itk::ImageIOBase::Pointer io = path.find(".nii") != std::string::npos
                                         ? itk::ImageIOBase::Pointer(itk::NiftiImageIO::New())
                                         : itk::ImageIOBase::Pointer(itk::MetaImageIO::New());
  io->SetFileName(Environment("ITKCL_TEST_DATA") + "/" + path);
  io->ReadImageInformation();
  ImageInfo info;
  info.Dimension = io->GetNumberOfDimensions();
  // The real images hold uint8 or signed integers.
  info.Pixel.Type = IntegerType(io->GetComponentSize(), io->GetComponentSize() > 1);
  itk::ImageIORegion region(info.Dimension);
  for (unsigned int axis = 0; axis < info.Dimension; ++axis)
  {
    region.SetSize(axis, io->GetDimensions(axis));
    info.Largest.Size[axis] = static_cast<std::int64_t>(io->GetDimensions(axis));
    info.Spacing[axis] = io->GetSpacing(axis);
    info.Origin[axis] = io->GetOrigin(axis);
    for (unsigned int row = 0; row < info.Dimension; ++row)
    {
      info.Direction[row][axis] = io->GetDirection(axis)[row];
    }
  }
  Picture picture(info);
  io->SetIORegion(region);
  io->Read(picture.Bytes.data());
  return picture;
}
} // namespace test
