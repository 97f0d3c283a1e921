// Reductions, and the filters that are built on them.

#include "Benchmark.h"
#include "itkOpenCLHistogramMatchingImageFilter.h"
#include "itkOpenCLMaximumProjectionImageFilter.h"
#include "itkOpenCLMeanProjectionImageFilter.h"
#include "itkOpenCLMinimumMaximumImageFilter.h"
#include "itkOpenCLNormalizeImageFilter.h"
#include "itkOpenCLRescaleIntensityImageFilter.h"
#include "itkOpenCLStatisticsImageFilter.h"

namespace test
{
namespace
{
const bool added = []
{
  ForTableInEachType(
    [](auto images)
    {
      using Image = typename decltype(images)::Own;
      const auto numbers = [](auto & filter)
      {
        return std::vector<double>{
          1.0 * filter.GetMinimum(), 1.0 * filter.GetMaximum(), filter.GetMean(), filter.GetSigma()
        };
      };
      AddMeasure<itk::OpenCLStatisticsImageFilter<Image>>("Statistics", Input::Volume, Defaults, numbers);
      AddRow<itk::OpenCLMaximumProjectionImageFilter<Image, Image>>("Maximum projection");
    });
  const auto extremes = [](auto & filter) { return std::vector<double>{ filter.GetMinimum(), filter.GetMaximum() }; };
  const auto toUnitRange = [](auto & filter)
  {
    filter.SetOutputMinimum(0);
    filter.SetOutputMaximum(1);
  };
  const auto toReference = [](auto & filter)
  {
    filter.SetReferenceImage(MakeImage<Shorts>({ 32, 32, 32 }));
    filter.SetNumberOfMatchPoints(7);
  };
  const auto along = [](unsigned int axis) { return [axis](auto & filter) { filter.SetProjectionDimension(axis); }; };
  AddMeasure<itk::OpenCLMinimumMaximumImageFilter<Floats>>("Minimum and maximum", Input::Volume, Defaults, extremes);
  AddRow<itk::OpenCLRescaleIntensityImageFilter<Floats>>("Rescale intensity", Input::Volume, toUnitRange);
  AddRow<itk::OpenCLNormalizeImageFilter<Floats, Floats>>("Normalize");
  AddRow<itk::OpenCLHistogramMatchingImageFilter<Shorts, Shorts>>("Histogram matching", Input::Volume, toReference);
  AddRow<itk::OpenCLMaximumProjectionImageFilter<Shorts, Shorts>>("Maximum along x", Input::Volume, along(0));
  AddRow<itk::OpenCLMeanProjectionImageFilter<Floats, Floats>>("Mean along y", Input::Volume, along(1));
  return true;
}();
} // namespace
} // namespace test
