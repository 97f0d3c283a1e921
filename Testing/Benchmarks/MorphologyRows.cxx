// Grey-value morphology, and the rank filters. The other grey-value filters are dilations and a subtraction.

#include "Benchmark.h"
#include "itkOpenCLBinaryMedianImageFilter.h"
#include "itkOpenCLGrayscaleDilateImageFilter.h"
#include "itkOpenCLRankImageFilter.h"
#include "itkOpenCLText.h"

namespace test
{
namespace
{
using Shorts = itk::Image<short, 3>;
using Bytes = itk::Image<unsigned char, 3>;
using Flat = itk::FlatStructuringElement<3>;
using Dilate = itk::OpenCLGrayscaleDilateImageFilter<Shorts, Shorts, Flat>;

const bool added = []
{
  AddRow<Dilate>("Grey dilation, ball 3, int16",
                 Input::Volume,
                 "ndi.grey_dilation(a, footprint=ball(3), mode='nearest')",
                 [](auto & filter) {
                   filter.SetKernel(Flat::Ball({ 3, 3, 3 }));
                 });
  for (const unsigned int radius : { 1, 10, 60 })
  {
    AddRow<Dilate>(Text("Grey dilation, box ", radius, ", int16"),
                   Input::Volume,
                   Text("ndi.maximum_filter(a, ", 2 * radius + 1, ", mode='nearest')"),
                   [radius](auto & filter) { filter.SetRadius(radius); });
  }
  AddRow<itk::OpenCLRankImageFilter<Shorts, Shorts>>("Rank 0.25, radius 1, int16",
                                                     Input::Volume,
                                                     "ndi.rank_filter(a, 6, 3, mode='nearest')",
                                                     [](auto & filter) { filter.SetRank(0.25F); });
  AddRow<itk::OpenCLBinaryMedianImageFilter<Bytes, Bytes>>(
    "Binary median, radius 1", Input::Mask, "ndi.median_filter(a, 3, mode='nearest')", [](auto &) {});
  return true;
}();
} // namespace
} // namespace test
