#include "Benchmark.h"
#include "itkOpenCLBinaryFillholeImageFilter.h"
#include "itkOpenCLConnectedThresholdImageFilter.h"
#include "itkOpenCLHMinimaImageFilter.h"
#include "itkOpenCLMorphologicalWatershedImageFilter.h"
#include "itkOpenCLRegionalMinimaImageFilter.h"

namespace test
{
namespace
{
/** `level` is a share of all ranks. Without ties, a watershed can be checked against ITK's. */
template <typename I>
void AddWatershed(const std::string & name, double level, bool marksLines)
{
  const auto setup = [=](auto & filter)
  {
    const auto ranks = static_cast<double>(filter.GetInput()->GetLargestPossibleRegion().GetNumberOfPixels());
    filter.SetLevel(static_cast<int>(level * ranks));
    filter.SetMarkWatershedLine(marksLines);
  };
  using Filter = itk::OpenCLMorphologicalWatershedImageFilter<typename I::Own, typename I::Labels>;
  AddRow<Filter>(name, Input::Ranks, setup).IsSerialInItk = true;
}

const bool added = []
{
  ForTable<unsigned char>(
    [](auto images)
    { AddRow<itk::OpenCLBinaryFillholeImageFilter<typename decltype(images)::Own>>("Hole filling", Input::Mask); });
  ForTable<short>(
    [](auto images)
    {
      using Image = typename decltype(images)::Own;
      const auto setup = [](auto & filter) { filter.SetHeight(100); };
      AddRow<itk::OpenCLHMinimaImageFilter<Image, Image>>("H-minima", Input::Volume, setup).IsSerialInItk = true;
    });
  ForTable<int>([](auto images) { AddWatershed<decltype(images)>("Watershed of deep minima", 0.1, false); });
  AddWatershed<Images<int, 3>>("Watershed with lines, of deep minima", 0.1, true);
  AddWatershed<Images<int, 3>>("Watershed with lines, of all minima", 0, true);
  const auto seed = [](auto & filter)
  {
    filter.SetUpper(150);
    for (const itk::IndexValueType place : { 0, 10, 20, 30 })
    {
      filter.AddSeed({ place, place, place });
    }
  };
  AddRow<itk::OpenCLConnectedThresholdImageFilter<Shorts, Bytes>>("Connected threshold", Input::Volume, seed);
  AddRow<itk::OpenCLRegionalMinimaImageFilter<Shorts, Bytes>>("Regional minima");
  return true;
}();
} // namespace
} // namespace test
