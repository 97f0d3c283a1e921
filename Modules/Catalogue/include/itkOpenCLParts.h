#ifndef itkOpenCLParts_h
#define itkOpenCLParts_h

// A part of an image is one of its channels, one of its time points, or one channel of one time point.

#include "itkOpenCLCatalogue.h"

namespace itk::ocl::detail
{
/** The operation for a call from the command line or Python. Lengths are taken in the unit of the ReferenceImage, or
 * else of the first input. A filter for scalars works on each channel alone. One that is about space works on each time
 * point alone, unless a value per axis, a transform or another image has four axes. An input with one channel, or
 * without time, serves all parts. */
OperationPointer MakeInParts(const Description & description, Call call);

/** A time point of an image as a 3D image. An image without time is returned as it is. */
OpenCLFilters_EXPORT NodePointer TimePointOf(const NodePointer & image, std::int64_t time);
} // namespace itk::ocl::detail

#endif
