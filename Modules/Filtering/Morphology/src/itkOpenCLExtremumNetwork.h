#ifndef itkOpenCLExtremumNetwork_h
#define itkOpenCLExtremumNetwork_h

#include "itkOpenCLElementRuns.h"

namespace itk::ocl::detail
{
/** The generated step of ExtremumNetwork.cl. */
struct ExtremumNetwork
{
  /** Null if the element would not fit in a GPU's registers. */
  static std::shared_ptr<const ExtremumNetwork> For(const Extent & radius, const ElementRuns & runs, ScalarType type);

  /** The rows that an item computes at once. */
  std::int64_t Rows = 1;

  std::string Code;
};
} // namespace itk::ocl::detail

#endif
