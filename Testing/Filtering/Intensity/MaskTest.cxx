#include "Pointwise.h"
#include "itkOpenCLMaskImageFilter.h"
#include "itkOpenCLMaskNegatedImageFilter.h"

namespace test
{
namespace
{
using MaskStacks = itk::OpenCLMaskImageFilter<Stacks, Bytes>;

itk::VariableLengthVector<float> Ramp(unsigned int length)
{
  itk::VariableLengthVector<float> pixel(length);
  for (unsigned int i = 0; i < length; ++i)
  {
    pixel[i] = 0.1F * static_cast<float>(i) - 1;
  }
  return pixel;
}

TEST(Mask, EqualsITK)
{
  static constexpr std::int64_t large = (std::int64_t{ 1 } << 62) + 1;
  const auto setup = [](auto & filter, Scene & scene)
  {
    filter.SetMaskImage(scene.Image<Longs>(Mask(large, 0.5, large - 1)));
    filter.SetMaskingValue(large);
    filter.SetOutsideValue(-7);
  };
  using MaskShorts = itk::OpenCLMaskImageFilter<Shorts, Longs, Floats>;
  ExpectParity<MaskShorts>(setup);
  ExpectParity<MaskShorts>([](auto & filter) { filter.SetConstant2(1); });
  ExpectParity<itk::OpenCLMaskNegatedImageFilter<Longs, Longs>>(setup, AnyBits());
}

TEST(Mask, ReplacesEachComponent)
{
  ExpectParity<MaskStacks>(WithImage(Mask(1)));
  ExpectParity<MaskStacks>(
    [](auto & filter, Scene & scene)
    {
      filter.SetMaskImage(scene.Image<Bytes>(Mask(1)));
      filter.SetOutsideValue(Ramp(3));
    });
}

TEST(Mask, TakesALongOutsideValueOfTheRightLength)
{
  const auto image = ToImage<Stacks>(Generate(Plain({ 9, 7 }, { ScalarType::Float, 300 })));
  const auto mask = MakeImage<Bytes>({ 9, 7 }, Mask(1));
  const auto run = [&](const MaskStacks::CPUFilterType::Pointer & filter, unsigned int length)
  {
    filter->SetInput(image);
    filter->SetMaskImage(mask);
    filter->SetOutsideValue(Ramp(length));
    return Result(filter);
  };
  EXPECT_SAME(run(MaskStacks::New(), 300), run(MaskStacks::CPUFilterType::New(), 300));
  EXPECT_ERROR(run(MaskStacks::New(), 4), "OutsideValue has 4 values, but a pixel has 300");
}
} // namespace
} // namespace test
