#ifndef ImageFormats_h
#define ImageFormats_h

// Between ITK's image IO and images that are typed at run time.

#include "itkImageIOBase.h"
#include "itkOpenCLDeviceImage.h"

#include <filesystem>

namespace itkcl
{
using namespace itk::ocl::detail;

/** What a file says of itself, as ImageFileReader would take it. Throws if it is beyond the library. */
ImageInfo InfoOfFile(const itk::ImageIOBase & io);

/** Prepares an IO to write an image, as ImageFileWriter would. `kind` is kept if the pixels have several components. */
void DescribeFile(const ImageInfo & info, itk::IOPixelEnum kind, itk::ImageIOBase & io);

/** A file's regions start at 0. */
itk::ImageIORegion FileRegion(const Box & part, const ImageInfo & info);

/** The slowest axis that has more than one pixel. A range along it is one stretch of memory or of a file. */
unsigned int SlabAxis(const Box & image);

/** Where a slab starts in a region that holds it, in bytes. */
std::size_t SlabOffset(const Box & slab, const Box & whole, PixelFormat pixel);

/** The name of an IO's format, such as "Meta", "Nifti" or "PNG". */
std::string FormatOf(const itk::ImageIOBase & io);

/** The path with its extension, and one before ".gz", in lower case: the only form that all of ITK's IOs know. */
std::filesystem::path WithLowercaseExtension(const std::filesystem::path & path);

/** All the bytes of a file. */
std::string Content(const std::string & file);
} // namespace itkcl

#endif
