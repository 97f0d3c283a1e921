#ifndef Step_h
#define Step_h

#include "itkOpenCLCatalogue.h"

namespace itkcl::python
{
using namespace itk::ocl::detail;

/** A filter with its parameters' values, not yet tied to images. */
struct Step
{
  explicit Step(const std::string & filter)
    : Filter(&Catalogue::Get().Find(filter))
  {
  }

  /** The operation for these inputs: the first image, and then one for each of Images. Its output starts at index 0.
   * Needs no device. */
  OperationPointer Create(const std::vector<ImageInfo> & inputs) const;

  const Description * Filter;
  Settings Parameters;

  /** The image parameters that are given. */
  std::vector<std::string> Images;
  std::optional<ScalarType> Type;
};
} // namespace itkcl::python

#endif
