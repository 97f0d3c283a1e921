#ifndef itkOpenCLDeviceHistogram_h
#define itkOpenCLDeviceHistogram_h

#include "itkHistogram.h"
#include "itkOpenCLReducer.h"

namespace itk::ocl::detail
{
/** Counts pixels into one of ITK's histograms, each in the bin that its GetIndex() gives, with or without fp64.
 * NaN is never counted.
 *
 * \code
 * Reducer pixels(evaluator, image, mask, maskValue);
 * const Summary range = Summary::Extremes(pixels);
 * histogram->Initialize(size, lowerBound, upperBound);
 * DeviceHistogram().Fill(*histogram, pixels);
 * \endcode */
struct OpenCLFilters_EXPORT DeviceHistogram
{
  using Histogram = Statistics::Histogram<double>;

  /** Sets the frequencies of a histogram of one dimension, in one pass. */
  void Fill(Histogram & histogram, Reducer & pixels) const;

  /** Pixels beyond these are left out. */
  double Lowest = -HUGE_VAL;
  double Highest = HUGE_VAL;

  /** The type that a pixel is converted to before its bin is looked up. */
  ScalarType Measurement = ScalarType::Double;
};
} // namespace itk::ocl::detail

#endif
