#ifndef Steps_h
#define Steps_h

#include "itkOpenCLCatalogue.h"

namespace itkcl
{
using namespace itk::ocl::detail;

/** A filter on the command line. The value of an image parameter is its file name, or @NAME. */
struct Step
{
  const Description * Filter = nullptr;
  Settings Parameters{};
  std::optional<ScalarType> Type{};

  /** From As=NAME, by which later steps can take its output as @NAME. */
  std::string Name{};
};

/** Reads words such as: Median Radius=1 Cast Type=float. */
std::vector<Step> ParseSteps(const std::vector<std::string> & words);
} // namespace itkcl

#endif
