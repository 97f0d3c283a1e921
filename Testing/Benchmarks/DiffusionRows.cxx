// The iterative smoothing filters, timed per iteration.

#include "Benchmark.h"
#include "itkOpenCLCurvatureAnisotropicDiffusionImageFilter.h"
#include "itkOpenCLCurvatureFlowImageFilter.h"
#include "itkOpenCLGradientAnisotropicDiffusionImageFilter.h"

namespace test
{
namespace
{
constexpr int Iterations = 2;

template <template <typename, typename> typename TFilter, typename TImage>
void AddDiffusion(const std::string & name)
{
  const auto setup = [](auto & filter) { filter.SetNumberOfIterations(Iterations); };
  AddRow<TFilter<TImage, TImage>>(name + ", per iteration", Input::Volume, setup).Iterations = Iterations;
}

const bool added = []
{
  ForTable<float>(
    [](auto images)
    {
      using Image = typename decltype(images)::Own;
      AddDiffusion<itk::OpenCLGradientAnisotropicDiffusionImageFilter, Image>("Gradient diffusion");
    });
  AddDiffusion<itk::OpenCLCurvatureAnisotropicDiffusionImageFilter, Floats>("Curvature diffusion");
  AddDiffusion<itk::OpenCLCurvatureFlowImageFilter, Floats>("Curvature flow");
  return true;
}();
} // namespace
} // namespace test
