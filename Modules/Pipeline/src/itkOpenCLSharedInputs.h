#ifndef itkOpenCLSharedInputs_h
#define itkOpenCLSharedInputs_h

#include "itkDataObject.h"
#include "itkOpenCLNode.h"

// Guards deferred work against another branch of the pipeline that shares its input.
namespace itk::ocl::detail
{
/** Whether updating `next` could run a CPU filter over memory that deferred work on `earlier` has yet to read. Such a
 * filter may work in place, or refill its buffer with another region. */
bool MayOverwrite(DataObject * next, DataObject * earlier);

/** Computes a node now, or copies it if it is an ITK image's memory. */
NodePointer Secure(NodePointer node, OpenCLContext & context, Leases & leases);
} // namespace itk::ocl::detail

#endif
