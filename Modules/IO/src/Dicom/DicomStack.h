#ifndef DicomStack_h
#define DicomStack_h

#include "DicomImage.h"

namespace itkcl
{
using Frames = std::vector<const DicomFrame *>;

/** Puts frames of one shape in order, by place and then by time, and gives the grid that they lie on. Throws, and names
 * a slice, unless each of them is where the grid puts it. */
ImageInfo Arrange(Frames & frames);
} // namespace itkcl

#endif
