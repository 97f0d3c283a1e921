// The distance map, and the measurements of labels.

#include "Benchmark.h"
#include "itkOpenCLHausdorffDistanceImageFilter.h"
#include "itkOpenCLLabelOverlapMeasuresImageFilter.h"
#include "itkOpenCLLabelStatisticsImageFilter.h"
#include "itkOpenCLSignedMaurerDistanceMapImageFilter.h"

namespace test
{
namespace
{
template <typename I>
void AddStatistics(const std::string & name, Input labels)
{
  AddMeasure<itk::OpenCLLabelStatisticsImageFilter<typename I::Own, typename I::Labels>>(
    name,
    Input::Volume,
    [labels](auto & filter, Trial & trial) { filter.SetLabelInput(trial.Get<typename I::Labels>(labels)); },
    [](auto & filter)
    {
      std::vector<double> numbers;
      for (unsigned int label = 0; label <= 1024; ++label)
      {
        if (filter.HasLabel(label))
        {
          numbers.insert(numbers.end(), { filter.GetMean(label), filter.GetSigma(label) });
        }
      }
      return numbers;
    });
}

const bool added = []
{
  ForTable<unsigned char>(
    [](auto images)
    {
      using I = decltype(images);
      AddRow<itk::OpenCLSignedMaurerDistanceMapImageFilter<typename I::Own, typename I::Floats>>("Signed distance map",
                                                                                                 Input::Mask);
    });
  ForTableInEachType([](auto images) { AddStatistics<decltype(images)>("Label statistics", Input::Labels); });
  AddStatistics<Images<short, 3>>("Statistics of one label", Input::Mask);
  AddMeasure<itk::OpenCLLabelOverlapMeasuresImageFilter<Bytes>>(
    "Label overlap measures",
    Input::Mask,
    [](auto & filter, Trial & trial) { filter.SetTargetImage(trial.Get<Bytes>(Input::NarrowMask)); },
    [](auto & filter) {
      return std::vector<double>{ filter.GetDiceCoefficient(0), filter.GetVolumeSimilarity() };
    });
  AddMeasure<itk::OpenCLHausdorffDistanceImageFilter<Bytes, Bytes>>(
    "Hausdorff distance",
    Input::Mask,
    [](auto & filter, Trial & trial) { filter.SetInput2(trial.Get<Bytes>(Input::NarrowMask)); },
    [](auto & filter) {
      return std::vector<double>{ filter.GetHausdorffDistance(), filter.GetAverageHausdorffDistance() };
    });
  return true;
}();
} // namespace
} // namespace test
