#include "GridParity.h"
#include "itkOpenCLConstantPadImageFilter.h"
#include "itkOpenCLMirrorPadImageFilter.h"
#include "itkOpenCLZeroFluxNeumannPadImageFilter.h"
#include "itkRGBPixel.h"

namespace test
{
namespace
{
using Rgb = itk::Image<itk::RGBPixel<unsigned char>, 2>;
using Mirror = itk::OpenCLMirrorPadImageFilter<Shorts, Shorts>;
using Nearest = itk::OpenCLZeroFluxNeumannPadImageFilter<Shorts, Floats>;

template <typename TFilter>
void Pad(TFilter & filter, const Extent & lower = { 3, 0, 9, 1 }, const Extent & upper = { 18, 5, 2, 0 })
{
  filter.SetPadLowerBound(Per<itk::Size<TFilter::ImageDimension>>(lower));
  filter.SetPadUpperBound(Per<itk::Size<TFilter::ImageDimension>>(upper));
}

TEST(ConstantPad, EqualsITK)
{
  ExpectGridParity<itk::OpenCLConstantPadImageFilter<Longs, Longs>>(
    [](auto & filter)
    {
      Pad(filter);
      filter.SetConstant(std::numeric_limits<std::int64_t>::max() - 1);
    },
    AnyBits());
}

TEST(ConstantPad, TakesAValuePerComponent)
{
  ExpectGridParity<itk::OpenCLConstantPadImageFilter<Rgb, Rgb>>(
    [](auto & filter)
    {
      Pad(filter, { 2, 40 });
      filter.SetConstant(Per<Rgb::PixelType>({ 255, 0, 7 }));
    });
}

TEST(ZeroFluxNeumannPad, EqualsITK)
{
  ExpectGridParity<Nearest>([](auto & filter) { Pad(filter); });
}

TEST(ZeroFluxNeumannPad, LeavesOtherBordersToTheCpu)
{
  itk::ConstantBoundaryCondition<Shorts, Floats> border;
  const auto filter = Nearest::New();
  filter->SetInput(MakeImage<Shorts>({ 4, 4, 4 }));
  filter->SetBoundaryCondition(&border);
  EXPECT_ERROR(filter->Update(), "boundary condition");
}

TEST(MirrorPad, EqualsITK)
{
  for (const double decay : { 1.0, 0.9 })
  {
    const auto setup = [=](const Extent & lower, const Extent & upper)
    {
      return [=](auto & filter)
      {
        Pad(filter, lower, upper);
        filter.SetDecayBase(decay);
      };
    };
    ExpectGridParity<Mirror>(setup({ 3, 0, 9 }, { 18, 5, 2 }));
    ExpectParity<Mirror>(setup({ 30, 4, 17 }, { 23, 11, 19 }), ParityOptions().On({ { 7, 5, 4 } }));
  }
}

TEST(MirrorPad, DecaysEachComponent)
{
  ExpectGridParity<itk::OpenCLMirrorPadImageFilter<Rgb, Rgb>>(
    [](auto & filter)
    {
      Pad(filter);
      filter.SetDecayBase(0.75);
    });
}

TEST(MirrorPad, DecaysWithoutDoublePrecision)
{
  ExpectToRunWithoutDouble<Mirror>(
    [](auto & filter)
    {
      Pad(filter);
      filter.SetDecayBase(0.9);
    });
}

TEST(MirrorPad, RefusesAnOutputBeyondAnyMemory)
{
  const auto filter = Mirror::New();
  filter->SetInput(MakeImage<Shorts>({ 4, 4, 4 }));
  Pad(*filter, { 1 << 20, 1 << 20, 1 << 20 });
  EXPECT_ERROR(filter->Update(), "pebibyte");
}
} // namespace
} // namespace test
