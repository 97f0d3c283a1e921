#ifndef Endings_h
#define Endings_h

#include "itkImageIOBase.h"

namespace itkcl
{
/** False if a file of one of the formats with a mark at their end, or their length in their header, is cut short. */
bool IsWhole(const itk::ImageIOBase & io);
} // namespace itkcl

#endif
