#include "Benchmark.h"
#include "itkOpenCLBinaryFillholeImageFilter.h"
#include "itkOpenCLConnectedThresholdImageFilter.h"
#include "itkOpenCLHMinimaImageFilter.h"
#include "itkOpenCLMorphologicalWatershedImageFilter.h"
#include "itkOpenCLRegionalMinimaImageFilter.h"

#include <numeric>

namespace test
{
namespace
{
using Bytes = itk::Image<unsigned char, 3>;
using Shorts = itk::Image<short, 3>;
using Labels = itk::Image<unsigned int, 3>;
using Ranks = itk::Image<int, 3>;

/** Replaces the values by their ranks. Without ties, a watershed can be checked against ITK's. */
itk::DataObject::Pointer WithoutTies(const Picture & picture)
{
  const auto image = ToImage<Ranks>(picture);
  int * const first = image->GetBufferPointer();
  std::vector<int> below(USHRT_MAX + 2);
  std::for_each(first, first + picture.Scalars(), [&](int value) { ++below[value - SHRT_MIN + 1]; });
  std::partial_sum(below.begin(), below.end(), below.begin());
  std::for_each(first, first + picture.Scalars(), [&](int & value) { value = below[value - SHRT_MIN]++; });
  return image.GetPointer();
}

/** `level` is a share of all ranks. */
void AddWatershed(const std::string & name, double level, bool marksLines)
{
  AddRow<itk::OpenCLMorphologicalWatershedImageFilter<Ranks, Labels>>(
    name,
    Input::Volume,
    "",
    [=](auto & filter)
    {
      const auto ranks = static_cast<double>(filter.GetInput()->GetLargestPossibleRegion().GetNumberOfPixels());
      filter.SetLevel(static_cast<int>(level * ranks));
      filter.SetMarkWatershedLine(marksLines);
    })
    .MakeImage = WithoutTies;
}

const bool added = []
{
  AddRow<itk::OpenCLBinaryFillholeImageFilter<Bytes>>(
    "Hole filling", Input::Mask, "ndi.binary_fill_holes(a).view(cp.uint8) * cp.uint8(255)", [](auto &) {});
  AddRow<itk::OpenCLConnectedThresholdImageFilter<Shorts, Bytes>>(
    "Connected threshold, int16",
    Input::Volume,
    "",
    [](auto & filter)
    {
      filter.SetUpper(150);
      for (const itk::IndexValueType place : { 0, 10, 20, 30 })
      {
        filter.AddSeed({ place, place, place });
      }
    });
  AddRow<itk::OpenCLHMinimaImageFilter<Shorts, Shorts>>(
    "H-minima, int16", Input::Volume, "", [](auto & filter) { filter.SetHeight(100); });
  AddRow<itk::OpenCLRegionalMinimaImageFilter<Shorts, Bytes>>(
    "Regional minima, int16", Input::Volume, "", [](auto &) {});
  AddWatershed("Watershed of all minima, with lines", 0, true);
  AddWatershed("Watershed of deep minima, with lines", 0.1, true);
  AddWatershed("Watershed of deep minima, no lines", 0.1, false);
  return true;
}();
} // namespace
} // namespace test
