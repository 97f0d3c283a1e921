#include "itkOpenCLNoiseLevel.h"

#include "itkOpenCLQuantiles.h"
#include "itkOpenCLSeparableConvolution.h"
#include "itkOpenCLSummary.h"

namespace itk::ocl::detail
{
double EstimateNoise(const std::string & name, const NodePointer & image, bool isRician, Evaluator & evaluator)
{
  std::vector<SeparableConvolution::Pass> passes;
  for (unsigned int axis = 0; axis < std::min(image->Info().Dimension, 3U); ++axis)
  {
    if (image->Info().Largest.Size[axis] > 2)
    {
      passes.push_back({ axis, { 1, -2, 1 } });
    }
  }
  if (passes.empty() || image->Info().Largest.IsEmpty())
  {
    return 0;
  }
  const double gain = std::pow(6, static_cast<double>(passes.size()) / 2);
  double faintest = -HUGE_VAL;
  if (isRician)
  {
    Reducer finite(evaluator,
                   ApplyFormula(name, { image }, ScalarType::Float, { "isfinite((float)a) ? (float)a : 0.0f" }));
    faintest = Summary::Moments(finite).Mean();
  }
  const NodePointer rough = Node::Defer(
    std::make_shared<SeparableConvolution>(Call(name, { image->Info() }, ScalarType::Float), passes), { image });
  Reducer magnitudes(evaluator,
                     ApplyFormula(name,
                                  { rough, image },
                                  ScalarType::Float,
                                  { "a != 0 && isfinite(a) && b >= faintest ? fabs(a) : NAN",
                                    { { "faintest", static_cast<float>(faintest) } } }));
  const std::vector<double> median = QuantilesOf(magnitudes, { 0.5 });
  constexpr double medianOfNormal = 0.67449;
  return median.empty() ? 0 : median.front() / medianOfNormal / gain;
}
} // namespace itk::ocl::detail
