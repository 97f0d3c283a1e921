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
using Shorts = itk::Image<short, 3>;
using Floats = itk::Image<float, 3>;

template <typename TFilter, typename TNumbers>
void AddSink(const std::string & name, TNumbers numbers)
{
  using Image = typename TFilter::InputImageType;
  const auto make = [](bool onDevice, Image * image)
  {
    const auto filter = NewFilter<TFilter>(onDevice);
    filter->SetInput(image);
    return Chain{ filter.GetPointer() };
  };
  AddChain<Image>(name, Input::Volume, nullptr, "", make).Numbers = [numbers](itk::ProcessObject & filter)
  { return numbers(dynamic_cast<typename TFilter::CPUFilterType &>(filter)); };
}

const bool added = []
{
  const auto moments = [](auto & filter) { return std::vector<double>{ filter.GetMean(), filter.GetSigma() }; };
  AddSink<itk::OpenCLStatisticsImageFilter<Floats>>("Statistics, float", moments);
  AddSink<itk::OpenCLStatisticsImageFilter<Shorts>>("Statistics, int16", moments);
  AddSink<itk::OpenCLMinimumMaximumImageFilter<Floats>>(
    "Minimum and maximum, float",
    [](auto & filter) {
      return std::vector<double>{ filter.GetMinimum(), filter.GetMaximum() };
    });
  AddRow<itk::OpenCLRescaleIntensityImageFilter<Floats>>("Rescale intensity, float",
                                                         Input::Volume,
                                                         "(a - (low := a.min())) / (a.max() - low)",
                                                         [](auto & filter)
                                                         {
                                                           filter.SetOutputMinimum(0);
                                                           filter.SetOutputMaximum(1);
                                                         });
  AddRow<itk::OpenCLNormalizeImageFilter<Floats, Floats>>(
    "Normalize, float", Input::Volume, "(a - a.mean()) / a.std(ddof=1)", [](auto &) {});
  AddRow<itk::OpenCLHistogramMatchingImageFilter<Shorts, Shorts>>(
    "Histogram matching, int16",
    Input::Volume,
    "",
    [](auto & filter)
    {
      filter.SetReferenceImage(MakeImage<Shorts>({ 32, 32, 32 }));
      filter.SetNumberOfMatchPoints(7);
    });
  using Maximum = itk::OpenCLMaximumProjectionImageFilter<Shorts, Shorts>;
  AddRow<Maximum>("Maximum projection along z, int16", Input::Volume, "a.max(0, keepdims=True)", [](auto &) {});
  AddRow<Maximum>("Maximum projection along x, int16",
                  Input::Volume,
                  "a.max(2, keepdims=True)",
                  [](auto & filter) { filter.SetProjectionDimension(0); });
  AddRow<itk::OpenCLMeanProjectionImageFilter<Floats, Floats>>("Mean projection along y, float",
                                                               Input::Volume,
                                                               "a.mean(1, keepdims=True)",
                                                               [](auto & filter) { filter.SetProjectionDimension(1); });
  return true;
}();
} // namespace
} // namespace test
