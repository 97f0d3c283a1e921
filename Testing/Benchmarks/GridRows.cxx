// The filters that change an image's grid.

#include "Benchmark.h"
#include "itkOpenCLBinShrinkImageFilter.h"
#include "itkOpenCLExpandImageFilter.h"
#include "itkOpenCLFlipImageFilter.h"
#include "itkOpenCLMirrorPadImageFilter.h"
#include "itkOpenCLPermuteAxesImageFilter.h"
#include "itkOpenCLRegionOfInterestImageFilter.h"
#include "itkOpenCLShrinkImageFilter.h"

namespace test
{
namespace
{
const bool added = []
{
  ForTableInEachType(
    [](auto images)
    {
      using I = decltype(images);
      const auto reverse = [](auto & filter)
      {
        auto order = filter.GetOrder();
        std::reverse(order.begin(), order.end());
        filter.SetOrder(order);
      };
      AddRow<itk::OpenCLPermuteAxesImageFilter<typename I::Own>>("Transpose", Input::Volume, reverse);
    });
  const auto inset = [](auto & filter)
  {
    auto region = filter.GetInput()->GetLargestPossibleRegion();
    region.ShrinkByRadius(16);
    filter.SetRegionOfInterest(region);
  };
  const auto pad = [](auto & filter) { filter.SetPadBound({ 8, 8, 8 }); };
  const auto halve = [](auto & filter) { filter.SetShrinkFactors(2); };
  const auto stretch = [](auto & filter) {
    filter.SetExpandFactors(itk::FixedArray<unsigned int, 3>(std::array{ 1U, 1U, 2U }));
  };
  AddRow<itk::OpenCLFlipImageFilter<Floats>>("Flip", Input::Volume, [](auto & filter) { filter.SetFlipAxes(true); });
  AddRow<itk::OpenCLRegionOfInterestImageFilter<Floats, Floats>>("Region of interest", Input::Volume, inset);
  AddRow<itk::OpenCLMirrorPadImageFilter<Floats, Floats>>("Mirror pad 8", Input::Volume, pad);
  AddRow<itk::OpenCLShrinkImageFilter<Floats, Floats>>("Shrink by 2", Input::Volume, halve);
  AddRow<itk::OpenCLBinShrinkImageFilter<Floats, Floats>>("Bin shrink by 2", Input::Volume, halve);
  AddRow<itk::OpenCLExpandImageFilter<Floats, Floats>>("Expand by 1,1,2", Input::Volume, stretch);
  return true;
}();
} // namespace
} // namespace test
