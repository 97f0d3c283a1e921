#ifndef itkOpenCLElementRuns_h
#define itkOpenCLElementRuns_h

#include "itkOpenCLStructuringElement.h"

namespace itk::ocl::detail
{
/** Neighbouring members of a structuring element along x. */
struct ElementRun
{
  /** The first member's offset from the centre. */
  Extent Start;
  std::int64_t Length;
};

using ElementRuns = std::vector<ElementRun>;

/** In the order of the members. */
ElementRuns RunsOf(const StructuringElement & element);

/** Few boxes, which may overlap, whose union is the element. */
std::vector<Box> CoverOf(ElementRuns runs);
} // namespace itk::ocl::detail

#endif
