#ifndef itkOpenCLMaskOperation_h
#define itkOpenCLMaskOperation_h

#include "itkOpenCLCatalogue.h"

// Filters of masks whose ForegroundValue may be left out. The mask is then 0 and any one other value.
namespace itk::ocl::detail
{
Parameter ForegroundParameter();

/** Where the mask's value is looked for. */
enum class MaskSearch
{
  /** In what each tile reads, so that the filter streams. Without an object there, the value must not matter. The
   * operation must have a Launch(), whose needs do not depend on the value. */
  Tile,
  WholeImage
};

/** The operation that `make` gives, for the call's ForegroundValue or else for the value that the input has. An input
 * with several is refused. */
OperationPointer MakeForMask(const Call & call, Description::Factory make, MaskSearch search = MaskSearch::Tile);
} // namespace itk::ocl::detail

#endif
