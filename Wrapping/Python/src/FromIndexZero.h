#ifndef FromIndexZero_h
#define FromIndexZero_h

#include "itkOpenCLOperation.h"

namespace itkcl::python
{
/** The same pixels in the same places, numbered from 0 as an array's are. ITK's crops and pads keep the old numbers. */
itk::ocl::detail::OperationPointer FromIndexZero(const itk::ocl::detail::OperationPointer & operation);
} // namespace itkcl::python

#endif
