#ifndef itkOpenCLDeconvolutionObserver_h
#define itkOpenCLDeconvolutionObserver_h

#include "itkOpenCLDeviceImage.h"

namespace itk::ocl::detail
{
/** Called before each iteration of a deconvolution, with the region of the padded estimate and a function that copies
 * that to the caller's memory, as pixels of a type. It returns whether to stop. */
using DeconvolutionObserver =
  std::function<bool(std::int64_t iteration, const Box & region, const std::function<void(void *, ScalarType)> & copy)>;
inline constexpr const char * DeconvolutionObserverName = "DeconvolutionObserver";
} // namespace itk::ocl::detail

#endif
