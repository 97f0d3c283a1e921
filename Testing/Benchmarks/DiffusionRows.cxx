// The iterative smoothing filters, timed per iteration.

#include "Benchmark.h"
#include "itkOpenCLCurvatureAnisotropicDiffusionImageFilter.h"
#include "itkOpenCLCurvatureFlowImageFilter.h"
#include "itkOpenCLGradientAnisotropicDiffusionImageFilter.h"

namespace test
{
namespace
{
using Floats = itk::Image<float, 3>;
constexpr int Iterations = 2;

template <template <typename, typename> typename TFilter>
void AddDiffusion(const std::string & name)
{
  AddRow<TFilter<Floats, Floats>>(
    name + ", float, per iteration", Input::Volume, "", [](auto & filter) { filter.SetNumberOfIterations(Iterations); })
    .Iterations = Iterations;
}

const bool added = []
{
  AddDiffusion<itk::OpenCLGradientAnisotropicDiffusionImageFilter>("Gradient diffusion");
  AddDiffusion<itk::OpenCLCurvatureAnisotropicDiffusionImageFilter>("Curvature diffusion");
  AddDiffusion<itk::OpenCLCurvatureFlowImageFilter>("Curvature flow");
  return true;
}();
} // namespace
} // namespace test
