#ifndef itkOpenCLLabelDistances_h
#define itkOpenCLLabelDistances_h

#include "itkOpenCLLabelMeasures.h"

namespace itk::ocl::detail
{
/** Of an image that has, where `from` is not 0, the distance to the nearest pixel of `to` that is not 0. */
Summary DistancesBetween(Evaluator & evaluator, const NodePointer & from, const NodePointer & to, bool usesSpacing);

/** Physical, as docs/measuring.md defines them. They start as those of a label that one image lacks. */
struct LabelScores
{
  double Hausdorff = HUGE_VAL;
  double Hausdorff95 = HUGE_VAL;
  double MeanDistance = HUGE_VAL;
  double SurfaceDice = 0;
};

/** For the labels with these keys in each of two images. Without a tolerance, only the Hausdorff distance is found. */
std::vector<LabelScores> ScoreLabels(Evaluator & evaluator,
                                     const Nodes & images,
                                     const std::vector<std::vector<std::uint64_t>> & keys,
                                     std::optional<double> tolerance);

/** The largest physical distance between two pixels of each of these labels. */
std::vector<double> FeretDiameters(Evaluator & evaluator,
                                   const NodePointer & labels,
                                   const std::vector<std::uint64_t> & keys);
} // namespace itk::ocl::detail

#endif
