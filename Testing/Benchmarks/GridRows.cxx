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
using Floats = itk::Image<float, 3>;
using Factors = itk::FixedArray<unsigned int, 3>;

const bool added = []
{
  AddRow<itk::OpenCLFlipImageFilter<Floats>>(
    "Flip, float", Input::Volume, "a[::-1, ::-1, ::-1].copy()", [](auto & filter) { filter.SetFlipAxes(true); });
  AddRow<itk::OpenCLPermuteAxesImageFilter<Floats>>("Permute axes 2,1,0, float",
                                                    Input::Volume,
                                                    "cp.ascontiguousarray(a.T)",
                                                    [](auto & filter) {
                                                      filter.SetOrder(Factors(std::array{ 2U, 1U, 0U }));
                                                    });
  AddRow<itk::OpenCLRegionOfInterestImageFilter<Floats, Floats>>("Region of interest, float",
                                                                 Input::Volume,
                                                                 "a[16:-16, 16:-16, 16:-16].copy()",
                                                                 [](auto & filter)
                                                                 {
                                                                   auto region =
                                                                     filter.GetInput()->GetLargestPossibleRegion();
                                                                   region.ShrinkByRadius(16);
                                                                   filter.SetRegionOfInterest(region);
                                                                 });
  AddRow<itk::OpenCLMirrorPadImageFilter<Floats, Floats>>("Mirror pad 8, float",
                                                          Input::Volume,
                                                          "cp.pad(a, 8, 'symmetric')",
                                                          [](auto & filter) {
                                                            filter.SetPadBound({ 8, 8, 8 });
                                                          });
  AddRow<itk::OpenCLShrinkImageFilter<Floats, Floats>>("Shrink by 2, float",
                                                       Input::Volume,
                                                       "a[1::2, 1::2, 1::2].copy()",
                                                       [](auto & filter) { filter.SetShrinkFactors(2); });
  AddRow<itk::OpenCLBinShrinkImageFilter<Floats, Floats>>(
    "Bin shrink by 2, float",
    Input::Volume,
    "a.reshape(a.shape[0] // 2, 2, a.shape[1] // 2, 2, a.shape[2] // 2, 2).mean((1, 3, 5))",
    [](auto & filter) { filter.SetShrinkFactors(2); });
  AddRow<itk::OpenCLExpandImageFilter<Floats, Floats>>(
    "Expand by 1,1,2, float",
    Input::Volume,
    "ndi.zoom(a, (2, 1, 1), order=1, mode='nearest', grid_mode=True)",
    [](auto & filter) {
      filter.SetExpandFactors(Factors(std::array{ 1U, 1U, 2U }));
    });
  return true;
}();
} // namespace
} // namespace test
