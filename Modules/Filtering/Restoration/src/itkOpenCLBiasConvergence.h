#ifndef itkOpenCLBiasConvergence_h
#define itkOpenCLBiasConvergence_h

#include "itkOpenCLDeviceImage.h"

namespace itk::ocl::detail
{
/** The coefficient of variation of the `count` ratios that are not 0, by Welford's recurrence in float and in raster
 * order. That is how ITK decides when a level ends, and its rounding matters: after some 100,000 pixels the mean stops
 * moving, which overstates the variation. Exact sums end far sooner, and can give a field that is 20% off ITK's.
 *
 * It returns early, with too little, once the result is sure to pass `enough`. */
double VariationAsInItk(const Queue & queue, const DeviceImage & ratios, double count, double enough);
} // namespace itk::ocl::detail

#endif
