#include "Parity.h"
#include "itkOpenCLLaplacianImageFilter.h"
#include "itkOpenCLZeroCrossingImageFilter.h"

namespace test
{
namespace
{
using Floats = itk::Image<float, 3>;
using Longs = itk::Image<std::int64_t, 4>;
using Laplacian = itk::OpenCLLaplacianImageFilter<Floats, Floats>;

TEST(Laplacian, FollowsEachSetter)
{
  ExpectParity<Laplacian>();

  const auto image = ToImage<Floats>(Generate(Awkward({ 9, 8, 7 }, { ScalarType::Float })));
  const auto device = Laplacian::New();
  device->SetInput(image);
  device->UseImageSpacingOff();
  Picture inPixels = Result(device);
  inPixels.Info.Spacing = ImageInfo().Spacing;
  image->SetSpacing(1.0);
  const auto cpu = Laplacian::CPUFilterType::New();
  cpu->SetInput(image);
  EXPECT_SAME(inPixels, Result(cpu), Tolerance::ForRealArithmetic(ScalarType::Float));
}

TEST(Laplacian, IsAccurateAtALargeOffset)
{
  ExpectParity<Laplacian>([](auto &) {}, Values(1e6, 1e6 + 10));
}

TEST(ZeroCrossing, FollowsEachSetter)
{
  ExpectParity<itk::OpenCLZeroCrossingImageFilter<Floats, Floats>>(
    [](auto & filter)
    {
      filter.SetForegroundValue(-2.5F);
      filter.SetBackgroundValue(7);
    },
    Values(-1, 1));
}

TEST(ZeroCrossing, BreaksTiesAsITKDoes)
{
  using Filter = itk::OpenCLZeroCrossingImageFilter<Longs, Longs>;
  constexpr std::int64_t large = (std::int64_t{ 1 } << 60) + 1;
  const Content few = [](double /*level*/, Random & random, ScalarType /*type*/) {
    return Scalar(std::array<std::int64_t, 7>{ 0, 1, -1, large, -large, large - 1, 1 - large }[random() % 7]);
  };
  ExpectParity<Filter>([](auto & filter) { filter.SetForegroundValue(std::int64_t{ large }); }, few);
}

TEST(ZeroCrossing, TreatsNaNAndInfinitiesAsITKDoes)
{
  const Content odd = [](double /*level*/, Random & random, ScalarType /*type*/) {
    return Scalar(std::array<float, 7>{ 0, -0.0F, 1, -1, NAN, INFINITY, -INFINITY }[random() % 7]);
  };
  ExpectParity<itk::OpenCLZeroCrossingImageFilter<Floats, Floats>>([](auto &) {}, odd);
}
} // namespace
} // namespace test
