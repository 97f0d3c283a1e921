#ifndef itkOpenCLInverseTransform_h
#define itkOpenCLInverseTransform_h

#include "itkOpenCLContext.h"
#include "itkTransformBase.h"

namespace itk::ocl::detail
{
/** The transform that takes points back. A linear part gives a linear one. A B-spline or a displacement field gives a
 * field, which is computed on the context's device; null stands for the default context. Throws OpenCLError if there is
 * no inverse. */
OpenCLFilters_EXPORT TransformBase::ConstPointer InverseOf(const TransformBase & transform,
                                                           OpenCLContext * context = nullptr);
} // namespace itk::ocl::detail

#endif
