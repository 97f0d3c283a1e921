// Morphology, and the rank filters. The other filters of these families are dilations and a subtraction.

#include "Benchmark.h"
#include "itkFlatStructuringElement.h"
#include "itkOpenCLBinaryDilateImageFilter.h"
#include "itkOpenCLBinaryMedianImageFilter.h"
#include "itkOpenCLGrayscaleDilateImageFilter.h"
#include "itkOpenCLRankImageFilter.h"
#include "itkOpenCLText.h"

namespace test
{
namespace
{
/** A row for a filter that takes a ball. */
template <template <typename, typename, typename> typename TFilter, typename TImage>
Row & AddWithBall(const std::string & name, Input input, unsigned int radius)
{
  using Flat = itk::FlatStructuringElement<TImage::ImageDimension>;
  const auto setup = [radius](auto & filter) { filter.SetKernel(Flat::Ball(Flat::RadiusType::Filled(radius))); };
  return AddRow<TFilter<TImage, TImage, Flat>>(Text(name, ", ball ", radius), input, setup);
}

const bool added = []
{
  ForTable<unsigned char>(
    [](auto images)
    {
      using Image = typename decltype(images)::Own;
      AddWithBall<itk::OpenCLBinaryDilateImageFilter, Image>("Binary dilation", Input::Mask, 3).IsSerialInItk = true;
    });
  ForTableInEachType(
    [](auto images)
    {
      using Image = typename decltype(images)::Own;
      AddWithBall<itk::OpenCLGrayscaleDilateImageFilter, Image>("Grey dilation", Input::Volume, 3);
    });
  AddWithBall<itk::OpenCLGrayscaleDilateImageFilter, Shorts>("Grey dilation", Input::Volume, 8);
  for (const unsigned int radius : { 1, 10, 60 })
  {
    AddRow<itk::OpenCLGrayscaleDilateImageFilter<Shorts, Shorts, itk::FlatStructuringElement<3>>>(
      Text("Grey dilation, box ", radius), Input::Volume, [radius](auto & filter) { filter.SetRadius(radius); });
  }
  AddRow<itk::OpenCLRankImageFilter<Shorts, Shorts>>(
    "Rank 0.25, radius 1", Input::Volume, [](auto & filter) { filter.SetRank(0.25F); });
  AddRow<itk::OpenCLBinaryMedianImageFilter<Bytes, Bytes>>("Binary median, radius 1", Input::Mask);
  return true;
}();
} // namespace
} // namespace test
