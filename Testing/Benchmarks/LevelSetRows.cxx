// The level sets: 100 iterations from a sphere.

#include "Benchmark.h"
#include "itkOpenCLGeodesicActiveContourLevelSetImageFilter.h"
#include "itkOpenCLThresholdSegmentationLevelSetImageFilter.h"

namespace test
{
namespace
{
template <typename TFilter>
void Start(TFilter & filter, Trial & trial, Input feature)
{
  filter.SetFeatureImage(trial.Get<typename TFilter::FeatureImageType>(feature));
  filter.SetNumberOfIterations(100);
  filter.SetMaximumRMSError(0);
}

/** The pixels inside. Single levels cannot be compared, because the surface amplifies rounding errors. */
std::vector<double> InsideOf(itk::ImageSource<Floats> & filter)
{
  Floats * levels = filter.GetOutput();
  const float * first = levels->GetBufferPointer();
  const float * end = first + levels->GetPixelContainer()->Size();
  return { static_cast<double>(std::count_if(first, end, [](float level) { return level < 0; })) };
}

const bool added = []
{
  ForTable<float>(
    [](auto images)
    {
      using Image = typename decltype(images)::Own;
      const auto setup = [](auto & filter, Trial & trial)
      {
        Start(filter, trial, Input::Volume);
        filter.SetLowerThreshold(-400);
        filter.SetUpperThreshold(400);
        filter.SetPropagationScaling(1);
        filter.SetCurvatureScaling(200);
      };
      using Filter = itk::OpenCLThresholdSegmentationLevelSetImageFilter<Image, Image>;
      Row & row = AddRow<Filter>("Threshold level set, 100 iterations", Input::Sphere, setup);
      row.Bound = Tolerance();
      row.IsSerialInItk = true;
    });
  const auto setup = [](auto & filter, Trial & trial) { Start(filter, trial, Input::Speed); };
  using Geodesic = itk::OpenCLGeodesicActiveContourLevelSetImageFilter<Floats, Floats>;
  Row & row = AddMeasure<Geodesic>("Geodesic level set, 100 iterations", Input::Sphere, setup, InsideOf);
  row.Bound = Tolerance{ 1e-3 };
  row.IsSerialInItk = true;
  return true;
}();
} // namespace
} // namespace test
