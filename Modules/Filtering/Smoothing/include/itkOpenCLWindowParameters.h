#ifndef itkOpenCLWindowParameters_h
#define itkOpenCLWindowParameters_h

// What the filters with a border or a kernel image share.

#include "itkConfigure.h"
#include "itkOpenCLCatalogue.h"

namespace itk::ocl::detail
{
#if defined(ITK_USE_FFTWF) || defined(ITK_USE_FFTWD)
constexpr bool ItkHasFftw = true;
#else
constexpr bool ItkHasFftw = false;
#endif

/** These parameters, followed by BoundaryCondition and Constant. */
std::vector<Parameter> WithBorderParameters(std::vector<Parameter> parameters);

/** KernelImage, Normalize, those of the border, and OutputRegionMode. The kernel is an operation's second input. */
std::vector<Parameter> KernelParameters();

Parameter GreatestPrimeParameter();

Extent KernelRadius(Extent size);

/** The output's region, for a call's OutputRegionMode and a kernel of this size. */
Box ConvolvedRegion(const Call & call, const Extent & size);

void VerifyKernel(const Operation & operation);

/** The kernel's pixels, x fastest, and perhaps divided by their sum over `gain`. */
std::vector<double> KernelWeights(
  const Operation & operation, const NodePointer & kernel, Evaluator & evaluator, bool normalizes, double gain = 1);
} // namespace itk::ocl::detail

#endif
