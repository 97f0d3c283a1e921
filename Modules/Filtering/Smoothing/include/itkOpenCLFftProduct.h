#ifndef itkOpenCLFftProduct_h
#define itkOpenCLFftProduct_h

#include "itkOpenCLOperation.h"
#include "itkOpenCLStagedPlanes.h"

namespace itk::ocl::detail
{
/** The inner product of each pixel's window with fixed weights, by the FFT: the host's side of FftProduct.cl.
 *
 * A transform's rounding depends on the largest values anywhere in it. So the kernels note those, and a result that
 * may be beyond its bound is computed again: in double, or else by the caller. */
struct OpenCLFilters_EXPORT FftProduct
{
  /** Whether it is faster than sums, for an output of this size. */
  bool Pays(const Box & output, const Capabilities & caps) const;

  BufferSizes Temporaries(const Box & output, const Capabilities & caps) const;

  /** As an operation's Launch(). False if the output has to be summed after all. */
  bool Run(const Queue & queue, const DeviceImage & input, const DeviceImage & output) const;

  /** Over the window, x fastest. */
  const std::vector<double> & Weights;
  Extent Radius;
  Border Edge;
  Scalar Outside;
  ScalarType InputType;
  ScalarType OutputType;
  /** Whether an integer output is truncated as ITK's sum would be, even where that is a hair short of a whole number.
   */
  bool KeepsItksOrder;
};
} // namespace itk::ocl::detail

#endif
