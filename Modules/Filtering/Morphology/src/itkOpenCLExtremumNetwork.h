#ifndef itkOpenCLExtremumNetwork_h
#define itkOpenCLExtremumNetwork_h

#include "itkOpenCLElementRuns.h"

namespace itk::ocl::detail
{
/** The generated step of ExtremumNetwork.cl. */
struct ExtremumNetwork
{
  /** No value if the element would not fit in a GPU's registers. */
  static std::optional<ExtremumNetwork> For(const Extent & radius, const ElementRuns & runs, ScalarType type);

  /** The axis that an item walks along, and the rows along y that it computes at once. */
  unsigned int Axis = 1;
  std::int64_t Rows = 1;

  std::string Code;
};
} // namespace itk::ocl::detail

#endif
