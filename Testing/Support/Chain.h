#ifndef Chain_h
#define Chain_h

#include "Picture.h"
#include "itkOpenCLOperationFilter.h"

namespace test
{
/** Filters that are typed at run time, on one input. They cost the compiler nothing, so pipeline tests use them. */
struct Chain
{
  /** The steps are written as on the command line. "Input2=input" and the like name the chain's own input, and
   * "Input2=previous" the output of the step before. */
  Chain(const Picture & input, const std::string & steps, itk::OpenCLContext * context = nullptr);

  OperationFilter & Last() const { return *Filters.back(); }

  /** Updates the whole output, in divisions along its last axis. */
  Picture Result(std::int64_t divisions = 1) const;

  AnyImage::Pointer Input;
  std::vector<OperationFilter::Pointer> Filters;
};

inline constexpr const char * FiveSteps =
  "Median Radius=1 DiscreteGaussian Variance=4 Type=float BinaryThreshold LowerThreshold=550 "
  "BinaryMorphologicalClosing Radius=3 ConnectedComponent";
} // namespace test

#endif
