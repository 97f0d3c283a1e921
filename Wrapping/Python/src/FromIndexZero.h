#ifndef FromIndexZero_h
#define FromIndexZero_h

#include "itkOpenCLStep.h"

namespace itkcl::python
{
using namespace itk::ocl::detail;

/** A step's operation, with its pixels numbered from 0 as an array's are. ITK's crops and pads keep the old numbers. */
OperationPointer FromIndexZero(const Step & step, const std::vector<ImageInfo> & inputs);
} // namespace itkcl::python

#endif
