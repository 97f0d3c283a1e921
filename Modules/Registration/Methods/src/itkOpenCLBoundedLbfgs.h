#ifndef itkOpenCLBoundedLbfgs_h
#define itkOpenCLBoundedLbfgs_h

#include "vnl/vnl_vector.h"

#include <functional>

namespace itk::ocl::detail
{
/** L-BFGS with bounded steps, for parameters that are scaled to move points by about a pixel per unit.
 *
 * ITK's and vnl's cannot bound a step, so one of theirs may throw the images apart. Their line searches also give up
 * on a metric that jumps a little whenever a point enters or leaves the overlap. */
struct BoundedLbfgs
{
  using Vector = vnl_vector<double>;

  /** Gives the value and fills the gradient. A value that is not finite marks a place to keep out of. */
  using Objective = std::function<double(const Vector & position, Vector & gradient)>;

  /** Is told of the start, as iteration 0, and of each step, right after the objective has been there. */
  using Observer = std::function<void(unsigned int iteration, bool isBestSoFar)>;

  /** Leaves `position` at the best step, which need not be the last: see Roughness. */
  void Minimize(const Objective & objective, Vector & position, const Observer & accepted) const;

  unsigned int Iterations = 100;

  /** These bound the largest change of a parameter. Two steps in a row that are shorter than ShortestStep end it. */
  double FirstStep = 0.5;
  double LongestStep = 2;
  double ShortestStep = 0.01;

  /** How far the value may rise in a step that the gradients say went down. */
  double Roughness = 1e-3;
};
} // namespace itk::ocl::detail

#endif
