#ifndef ItkHeader_h
#define ItkHeader_h

// Between ITK's image IO and images that are typed at run time.

#include "Formats.h"
#include "itkImageIOBase.h"

#include <mutex>

namespace itkcl
{
/** Several libraries under ITK's IO keep their state in globals. Hold this while any of it runs. */
std::unique_lock<std::recursive_mutex> LockItk();

/** Has an IO read the header of a file. */
FileHeader ReadHeader(itk::ImageIOBase & io, const fs::path & file, const std::string & format);

/** Has an IO read a slab of the file whose header it has read. */
void ReadPixels(itk::ImageIOBase & io, const ImageInfo & image, const Box & slab, char * pixels);

/** Prepares an IO to write an image, as ImageFileWriter would. */
void DescribeFile(const ImageInfo & image, itk::IOPixelEnum kind, itk::ImageIOBase & io);

itk::ImageIORegion FileRegion(const Box & part, unsigned int dimension);

/** The name of an IO's format, such as "Meta" or "PNG". */
std::string FormatOf(const itk::ImageIOBase & io);

/** The IO that writes files of this name; or null. */
itk::ImageIOBase::Pointer WriterFor(const fs::path & file);

/** Turns one of the axes of space round, as between RAS and LPS. */
void ReverseSpace(ImageInfo & image, unsigned int row);
} // namespace itkcl

#endif
