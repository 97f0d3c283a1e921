// The demons filters, timed per iteration, on the volume and a copy that lies a few voxels off.

#include "Benchmark.h"
#include "itkOpenCLDemonsRegistrationFilter.h"
#include "itkOpenCLDiffeomorphicDemonsRegistrationFilter.h"
#include "itkOpenCLFastSymmetricForcesDemonsRegistrationFilter.h"

namespace test
{
namespace
{
constexpr int Iterations = 5;

template <template <typename, typename, typename> typename TFilter, typename TImage>
void AddDemons(const std::string & name)
{
  using Field = itk::Image<itk::Vector<float, TImage::ImageDimension>, TImage::ImageDimension>;
  const auto makeChain = [](Trial & trial)
  {
    const auto filter = trial.New<TFilter<TImage, TImage, Field>>();
    filter->SetFixedImage(trial.Get<TImage>());
    filter->SetMovingImage(trial.Get<TImage>(Input::Shifted));
    filter->SetCoordinateTolerance(10);
    filter->SetNumberOfIterations(Iterations);
    return Chain{ filter.GetPointer() };
  };
  AddChain<TImage, Field>(name + ", per iteration", makeChain).Iterations = Iterations;
}

const bool added = []
{
  ForTable<float>([](auto images)
                  { AddDemons<itk::OpenCLDemonsRegistrationFilter, typename decltype(images)::Own>("Demons"); });
  AddDemons<itk::OpenCLFastSymmetricForcesDemonsRegistrationFilter, Floats>("Symmetric demons");
  AddDemons<itk::OpenCLDiffeomorphicDemonsRegistrationFilter, Floats>("Diffeomorphic demons");
  return true;
}();
} // namespace
} // namespace test
