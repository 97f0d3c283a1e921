#include "SmoothingFilters.h"

namespace test
{
namespace
{
using PreciseLines = itk::OpenCLRecursiveGaussianImageFilter<Doubles2>;
using Smoothing = itk::OpenCLSmoothingRecursiveGaussianImageFilter<Shorts3, Floats3>;
using ShortSmoothing = itk::OpenCLSmoothingRecursiveGaussianImageFilter<Shorts3, Shorts3>;

TEST(RecursiveGaussian, EqualsITKForEachOrderAndAxis)
{
  for (int i = 0; i < 9; ++i)
  {
    ExpectParity<itk::OpenCLRecursiveGaussianImageFilter<Shorts3, Floats3>>(
      Text("Sigma=2.5 Direction=", i / 3, " Order=", i % 3, " NormalizeAcrossScale=", i / 3 % 2));
  }
}

TEST(RecursiveGaussian, EqualsITKAtAnySigma)
{
  for (const double sigma : { 3000.0, 150.0, 0.05 })
  {
    ExpectParity<PreciseLines>(Text("Order=2 Sigma=", sigma, "| Direction=1 Sigma=", sigma),
                               Of(Values(9000, 10000)).On({ { 70, 45 }, { 65537, 4 }, { 4, 65537 } }));
  }
}

TEST(RecursiveGaussian, TakesLinesThatEndAnywhereInABlock)
{
  std::vector<Size> sizes;
  for (const std::int64_t block : { 16, 32, 256, 512 })
  {
    for (std::int64_t length = block - 1; length <= block + 5; ++length)
    {
      sizes.push_back({ length, 5 });
    }
  }
  ExpectParity<PreciseLines>("Order=1 Sigma=3", Of().On(sizes));
}

TEST(RecursiveGaussian, SpoilsOnlyTheLinesThatAreNotFinite)
{
  Twins<PreciseLines>(
    Sample({ 9, 9 }, { ScalarType::Double }).With({ { 11, NAN }, { 36, INFINITY }, { 71, -INFINITY } }))
    .ExpectSame();
}

TEST(RecursiveGaussian, JoinsBlocksOfLongLines)
{
  // A GPU cuts these lines into blocks, and starts each block's recursions up to 512 pixels away.
  for (unsigned int axis = 0; axis < 2; ++axis)
  {
    const std::size_t width = axis == 0 ? 1531 : 35;
    const Picture image =
      Sample({ axis == 0 ? 1531 : 35, axis == 0 ? 35 : 1531, 2 }, { ScalarType::Float }, Values(9000, 10000));
    Twins<itk::OpenCLRecursiveGaussianImageFilter<Floats3>> twins(
      image.With({ { 3 * width + 3, NAN }, { 35 * 1531 + 34 * width + 34, NAN } }));
    for (const double sigma : { 0.05, 0.4, 2.0, 9.0, 33.0 })
    {
      for (int order = 0; order < 3; ++order)
      {
        const std::string words = Text("Direction=", axis, " Order=", order, " Sigma=", sigma);
        SCOPED_TRACE(words);
        twins.On(GpuLikeContext()).Set(words).ExpectSame();
      }
    }
  }
}

TEST(RecursiveGaussian, RejectsWhatITKRejects)
{
  Twins<PreciseLines> twins(Sample({ 9, 3 }));
  EXPECT_ERROR(twins.Set("Direction=1").Ours(), "3 pixels along axis 1");
  EXPECT_ERROR(twins.Set("Direction=2").Ours(), "Direction");
  EXPECT_ERROR(twins.Set("Direction=0 Sigma=0").Ours(), "Sigma");
}

TEST(SmoothingRecursiveGaussian, EqualsITK)
{
  ExpectParity<ShortSmoothing>("Sigma=1.5");
  ExpectParity<Smoothing>(
    std::pair("Sigma=0.5,40,3 NormalizeAcrossScale=true", [](auto & filter) { filter.InPlaceOn(); }));
}

TEST(SmoothingRecursiveGaussian, BlursEachComponent)
{
  ExpectParity<itk::OpenCLSmoothingRecursiveGaussianImageFilter<Stacks2>>("Sigma=2");
}

TEST(SmoothingRecursiveGaussian, TruncatesConstantImagesAsITKDoes)
{
  for (int value = 1; value < 256; ++value)
  {
    Twins<ShortSmoothing>(Sample({ 7, 5, 4 }, {}, Values(value, value))).ExpectSame(Tolerance());
  }
}

TEST(SmoothingRecursiveGaussian, MeetsTheBoundWithoutDoubleOrGroups)
{
  Twins<Smoothing> twins(Sample({ 300, 40, 21 }, { ScalarType::Int16 }, Values(9000, 10000)));
  for (const bool actsAsGpu : { false, true })
  {
    const auto modest = [=](Capabilities & caps)
    {
      actsAsGpu ? ActAsGpu(caps) : void();
      caps.HasDouble = false;
      caps.MaximumGroupSize = 1;
    };
    twins.On(NewContext(modest)).Set("Sigma=1").ExpectSame();
    twins.Set("Sigma=100").ExpectSame();
  }
}

TEST(UnsharpMask, EqualsITK)
{
  const char * const strong = "Sigmas=0.5,2,3 Amount=200 Threshold=12.5 Clamp=true";
  ExpectParity<itk::OpenCLUnsharpMaskImageFilter<Shorts3>>(strong);
  ExpectParity<itk::OpenCLUnsharpMaskImageFilter<Shorts3, Floats3>>(strong);
  ExpectParity<itk::OpenCLUnsharpMaskImageFilter<Doubles2, Doubles2, double>>("Amount=0.3");
}
} // namespace
} // namespace test
