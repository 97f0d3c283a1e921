#include "IntensityFilters.h"

namespace test
{
namespace
{
using Select = itk::OpenCLVectorIndexSelectionCastImageFilter<Stacks2, Shorts2>;
using MaskStacks = itk::OpenCLMaskImageFilter<Stacks2, Bytes2>;

auto Outside(unsigned int length)
{
  itk::VariableLengthVector<float> pixel(length);
  std::iota(&pixel[0], &pixel[0] + length, -1.1F);
  return std::pair("MaskImage=@mask", [pixel](auto & filter) { filter.SetOutsideValue(pixel); });
}

TEST(VectorPixel, GivesLuminance)
{
  ExpectParity<itk::OpenCLRGBToLuminanceImageFilter<Colours3, Bytes3>>("", AnyBits());
  // A grey pixel's sum is whole but for its rounding, so any other order of operations would show.
  ExpectParity<itk::OpenCLRGBToLuminanceImageFilter<Colours3, Bytes3>>("", OneOf({ 1, 10, 100, 255 }));
}

/** ITK 6 is no reference here, because it adds the squares in the components' type. */
template <typename TField>
void ExpectTrueMagnitudes(double most)
{
  const Picture field = Generate(Awkward({ 33, 9, 5 }, FormatOf<TField>()), Values(-most, most));
  const Picture lengths = Twins<itk::OpenCLVectorMagnitudeImageFilter<TField, Floats3>>(field).Ours();
  const auto at = [&](std::size_t i) { return field.At(i).As<double>(); };
  for (std::size_t i = 0; i < lengths.Scalars(); ++i)
  {
    ASSERT_NEAR(lengths.At(i).As<double>(), std::hypot(at(3 * i), at(3 * i + 1), at(3 * i + 2)), 1e-5 * most);
  }
}

TEST(VectorPixel, GivesMagnitudesWhoseSquaresTheTypeCannotHold)
{
  ExpectTrueMagnitudes<Field3>(1e30);
  ExpectTrueMagnitudes<Field3>(1e-30);
  ExpectTrueMagnitudes<itk::Image<itk::Vector<short, 3>, 3>>(3e4);
}

TEST(VectorPixel, SelectsAndComposes)
{
  ExpectParity<Select>("Index=2");
  ExpectParity<itk::OpenCLComposeImageFilter<Shorts2, Colours2>>("Input2=@other Input3=@other");
  EXPECT_ERROR(Twins<Select>(Sample({ 2, 2 }, FormatOf<Stacks2>()), "Index=3").Ours(),
               "Index=3 is not valid (the input's components are 0 to 2)");
}

TEST(VectorPixel, ComposesMoreImagesThanAKernelTakes)
{
  Twins<itk::OpenCLComposeImageFilter<Floats2>> compose(Sample({ 9, 7 }));
  for (unsigned int input = 1; input < 140; ++input)
  {
    compose.Set([&](auto & filter) { filter.SetInput(input, MakeImage<Floats2>({ 9, 7 }, Values(), input)); });
  }
  compose.ExpectSame();
  Twins<Select>(compose.Ours(), "Index=133").ExpectSame();
  compose.Device->SetInput(5, MakeImage<Floats2>({ 9, 8 }));
  EXPECT_ERROR(compose.Ours(), "Input6 has another size");
}

TEST(VectorPixel, MasksEachComponent)
{
  ExpectParity<MaskStacks>("MaskImage=@mask");
  ExpectParity<MaskStacks>(Outside(3));
  const Picture image = Sample({ 9, 7 }, { ScalarType::Float, 300 });
  Twins<MaskStacks>(image, Outside(300)).ExpectSame();
  EXPECT_ERROR(Twins<MaskStacks>(image, Outside(4)).Ours(), "OutsideValue has 4 values, but a pixel has 300");
}
} // namespace
} // namespace test
