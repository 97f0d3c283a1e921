#ifndef itkOpenCLLabelDistances_h
#define itkOpenCLLabelDistances_h

#include "itkOpenCLLabelMeasures.h"

namespace itk::ocl::detail
{
/** Of an image that has, where `from` is not 0, the distance to the nearest pixel of `to` that is not 0. */
Summary DistancesBetween(Evaluator & evaluator, const NodePointer & from, const NodePointer & to, bool usesSpacing);

/** One label's measures in two images. */
using LabelPair = std::array<LabelMeasure, 2>;

/** The physical Hausdorff distance of each label between two images. The pairs ascend, and have no 0. */
std::vector<double> HausdorffDistances(Evaluator & evaluator,
                                       const Nodes & images,
                                       const std::vector<LabelPair> & pairs);
} // namespace itk::ocl::detail

#endif
