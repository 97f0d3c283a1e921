#ifndef itkOpenCLLabelShapes_h
#define itkOpenCLLabelShapes_h

#include "itkOpenCLLabelMeasures.h"
#include "itkOpenCLLabelPass.h"

namespace itk::ocl::detail
{
/** A record of LabelShapes.cl. */
using ShapeSums = std::array<cl_uint2, 14>;

/** The sums of each of an image's `count` labels, in ascending order. Those of the label 0 are empty. */
HostArray<ShapeSums> SumShapes(Evaluator & evaluator, const NodePointer & labels, std::size_t count);

/** Physical, in two or three dimensions. It is NaN for a label without pixels. */
struct LabelShape
{
  LabelShape() = default;

  /** The measure has its position sums. The grid's axes are at right angles, and the first `dimension` count. */
  LabelShape(const ShapeSums & sums, const LabelMeasure & measure, const ImageInfo & info, unsigned int dimension);

  static constexpr double Unknown = std::numeric_limits<double>::quiet_NaN();
  using Triple = std::array<double, 3>;
  static constexpr Triple Unknowns{ Unknown, Unknown, Unknown };

  double Surface = Unknown;
  double Sphericity = Unknown;
  double Elongation = Unknown;
  double Flatness = Unknown;
  double Euler = 0;

  /** The variances along the principal axes, in ascending order, and those axes as unit vectors. */
  Triple Moments = Unknowns;
  std::array<Triple, 3> Directions{ Unknowns, Unknowns, Unknowns };
};
} // namespace itk::ocl::detail

#endif
