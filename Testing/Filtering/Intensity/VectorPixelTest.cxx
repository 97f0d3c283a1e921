#include "Pointwise.h"
#include "itkOpenCLComposeImageFilter.h"
#include "itkOpenCLRGBToLuminanceImageFilter.h"
#include "itkOpenCLVectorIndexSelectionCastImageFilter.h"
#include "itkOpenCLVectorMagnitudeImageFilter.h"

namespace test
{
namespace
{
using Select = itk::OpenCLVectorIndexSelectionCastImageFilter<Stacks, Shorts>;
using Stack = itk::OpenCLComposeImageFilter<Floats>;

TEST(VectorPixel, GivesLuminance)
{
  using Luminance = itk::OpenCLRGBToLuminanceImageFilter<Colours, Bytes>;
  ExpectParity<Luminance>(AsItIs, AnyBits());
  // A grey pixel's sum is whole but for its rounding, so any other order of operations would show.
  ExpectParity<Luminance>(AsItIs, OneOf({ 1, 10, 100, 255 }));
}

TEST(VectorPixel, GivesMagnitudesWhoseSquaresAFloatCannotHold)
{
  using Magnitude = itk::OpenCLVectorMagnitudeImageFilter<Vectors, Floats>;
  for (const double largest : { 1000.0, 1e30, 1e-30 })
  {
    ExpectParity<Magnitude>(AsItIs, Values(-largest, largest));
  }
}

TEST(VectorPixel, SelectsAComponent)
{
  ExpectParity<Select>();
  ExpectParity<Select>([](auto & filter) { filter.SetIndex(2); });

  const auto filter = Select::New();
  filter->SetInput(MakeImage<Stacks>({ 2, 2 }));
  filter->SetIndex(3);
  EXPECT_ERROR(filter->Update(), "Index=3 is not valid (the input's components are 0 to 2)");
}

TEST(VectorPixel, Composes)
{
  const auto setup = [](auto & filter, Scene & scene)
  {
    using Image = typename std::decay_t<decltype(filter)>::InputImageType;
    filter.SetInput2(scene.Image<Image>());
    filter.SetInput3(scene.Image<Image>());
  };
  ExpectParity<itk::OpenCLComposeImageFilter<Shorts, Colours>>(setup);
  ExpectParity<Stack>(setup);
}

TEST(VectorPixel, ComposesMoreImagesThanAKernelTakes)
{
  const auto compose = Stack::New();
  const auto reference = Stack::CPUFilterType::New();
  for (unsigned int input = 0; input < 140; ++input)
  {
    compose->SetInput(input, MakeImage<Floats>({ 9, 7 }, Values(), input));
    reference->SetInput(input, compose->GetInput(input));
  }
  EXPECT_SAME(Result(compose), Result(reference));

  const auto select = Select::New();
  select->SetInput(reference->GetOutput());
  select->SetIndex(133);
  EXPECT_SAME(Result(select), Picture::Of(compose->GetInput(133)).CastTo(ScalarType::Int16));

  compose->SetInput(5, MakeImage<Floats>({ 9, 8 }));
  EXPECT_ERROR(compose->Update(), "Input6 has another size");
}
} // namespace
} // namespace test
