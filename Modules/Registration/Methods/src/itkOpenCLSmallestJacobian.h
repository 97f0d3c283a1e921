#ifndef itkOpenCLSmallestJacobian_h
#define itkOpenCLSmallestJacobian_h

#include "itkOpenCLMetricSampler.h"

namespace itk::ocl::detail
{
/** The least factor by which a transform changes volume at an image's inner pixels. It folds space where that is not
 * above 0. */
double SmallestJacobian(OpenCLContext & context,
                        const TransformBase::Pointer & transform,
                        const WholeImage & image,
                        TransformPrecision precision);

/** The same for a displacement field, at its own pixels. */
double SmallestJacobian(OpenCLContext & context, const NodePointer & field);
} // namespace itk::ocl::detail

#endif
