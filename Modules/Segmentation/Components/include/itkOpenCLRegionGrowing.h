#ifndef itkOpenCLRegionGrowing_h
#define itkOpenCLRegionGrowing_h

#include "itkOpenCLBitImage.h"
#include "itkOpenCLEvaluator.h"

namespace itk::ocl::detail
{
/** Region growing, as a choice among connected components: the shape of a region costs nothing, and it runs past the
 * memory budget. */
struct RegionGrowing
{
  /** The output, computed now. */
  NodePointer Apply(Evaluator & evaluator,
                    const std::string & name,
                    const NodePointer & input,
                    ScalarType outputType) const;

  /** The pixels that a region may take. */
  BitImage::Test Open{ 0, false };
  bool IsFullyConnected = false;

  /** The seeds are the pixels of this value if there is one; or else the image's border if that is asked for; or else
   * the points, as far as they lie in the image. */
  std::optional<Scalar> SeedValue;
  bool StartsAtBorder = false;
  std::vector<Extent> Points;

  /** The output for open pixels that a seed reaches, for the other open pixels, and for the rest. */
  Scalar Reached = 1;
  Scalar Unreached = 0;
  Scalar Closed = 0;

  /** Whether the pixels that would get another value than `Closed` keep the input's, whose type the output has. */
  bool KeepsInput = false;
};
} // namespace itk::ocl::detail

#endif
