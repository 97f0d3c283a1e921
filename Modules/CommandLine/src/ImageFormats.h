#ifndef ImageFormats_h
#define ImageFormats_h

// Between ITK's image IO and images that are typed at run time.

#include "itkImageIOBase.h"
#include "itkOpenCLDeviceImage.h"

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

// ITK writes NIfTI only whole, and reads parts of it wrongly past 2 GiB. So slabs of a plain .nii are moved directly.

/** Where the pixels start in an uncompressed, unscaled .nii in this machine's byte order; otherwise no value. */
std::optional<std::size_t> PlainNiftiOffset(const std::string & file);

/** Changes the length of an axis in such a file's header. */
void SetNiftiLength(const std::string & file, unsigned int axis, std::int64_t length);
} // namespace itkcl

#endif
