#ifndef itkOpenCLBackground_h
#define itkOpenCLBackground_h

#include "itkOpenCLMetricSampler.h"

namespace itk::ocl::detail
{
/** The value that a float image has where it shows nothing: air in a CT, 0 in an MR, white in a bright-field picture.
 *
 * A background lies at one end of the range of values and reaches the image's border. The border's commonest value
 * would not do, since a CT that is cropped to the lungs has mostly soft tissue there. */
double BackgroundOf(OpenCLContext & context, const WholeImage & image, TransformPrecision precision);
} // namespace itk::ocl::detail

#endif
