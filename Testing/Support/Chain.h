#ifndef Chain_h
#define Chain_h

#include "Picture.h"
#include "itkOpenCLOperationFilter.h"

namespace test
{
/** Filters that are typed at run time, on one input. They cost the compiler nothing, so pipeline tests use them. */
struct Chain
{
  /** The steps are written as on the command line, and three values per axis suit any dimension. A further image is
   * @input, the @previous step's output, or one of those that examples name, which are made from that output. */
  Chain(const Picture & input, const std::string & steps, itk::OpenCLContext * context = nullptr);

  OperationFilter & Last() const { return *Filters.back(); }

  /** Updates the whole output, in divisions along its last axis. */
  Picture Result(std::int64_t divisions = 1) const;

  AnyImage::Pointer Input;
  std::vector<OperationFilter::Pointer> Filters;

private:
  const AnyImage * Append(const AnyImage * image, const std::string & steps, itk::OpenCLContext * context);

  AnyImage::Pointer m_Kernel;
};

/** The result of some steps. */
inline Picture After(const Picture & input, const std::string & steps, itk::OpenCLContext * context = nullptr)
{
  return Chain(input, steps, context).Result();
}

/** The steps that make one of the images that examples name, from a grey one. */
std::string StepsFor(const std::string & image);

inline constexpr const char * FiveSteps =
  "Median Radius=1 DiscreteGaussian Variance=4 Type=float BinaryThreshold LowerThreshold=550 "
  "BinaryMorphologicalClosing Radius=3 ConnectedComponent";
} // namespace test

#endif
