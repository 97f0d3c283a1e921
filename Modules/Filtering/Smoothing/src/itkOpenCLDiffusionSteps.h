#ifndef itkOpenCLDiffusionSteps_h
#define itkOpenCLDiffusionSteps_h

#include "itkOpenCLOperation.h"

namespace itk::ocl::detail
{
enum class Equation
{
  GradientDiffusion,
  CurvatureDiffusion,
  CurvatureFlow
};

/** What all the launches of one run share. */
struct DiffusionProblem
{
  std::string Name;
  Equation Solves = Equation::GradientDiffusion;
  ImageInfo Image;
  ScalarType WorkType = ScalarType::Float;

  /** The inverse spacings. */
  std::array<double, Axes> Scales{ 1, 1, 1, 1 };
};

/** One time step. A face with the gradient g has the conductance exp(falloff * g^2). */
OperationPointer MakeDiffusionStep(const DiffusionProblem & problem, double falloff, double timeStep);

/** Operations, each of which reads the one before, that reduce the image's squared gradients to a few partial sums.
 * Each sums runs that are fixed in the image, in order, so no tiling changes a bit of the result. */
struct GradientSums
{
  explicit GradientSums(const DiffusionProblem & problem);

  std::vector<OperationPointer> Levels;

  /** The average squared gradient is the last level's total times this. */
  double Scale = 1;
};
} // namespace itk::ocl::detail

#endif
