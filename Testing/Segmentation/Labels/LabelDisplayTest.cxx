#include "Chain.h"
#include "Parity.h"
#include "itkOpenCLBinaryContourImageFilter.h"
#include "itkOpenCLLabelContourImageFilter.h"
#include "itkOpenCLLabelOverlayImageFilter.h"
#include "itkRGBPixel.h"

namespace test
{
namespace
{
using Bytes = itk::Image<unsigned char, 3>;
using Shorts = itk::Image<short, 3>;
using Floats = itk::Image<float, 2>;
using Overlay = itk::OpenCLLabelOverlayImageFilter<Bytes, Shorts, itk::Image<itk::RGBPixel<unsigned char>, 3>>;

TEST(BinaryContour, EqualsITK)
{
  using Contour = itk::OpenCLBinaryContourImageFilter<Bytes, Bytes>;
  ExpectParity<Contour>([](auto &) {}, Mask(255, 0.4, 7));
  ExpectParity<Contour>(
    [](auto & filter)
    {
      filter.FullyConnectedOn();
      filter.SetForegroundValue(2);
      filter.SetBackgroundValue(9);
    },
    Mask(2, 0.3, 7));
}

TEST(BinaryContour, TakesNearlyEqualRealsAsForeground)
{
  for (const auto & [foreground, step] : { std::pair(1.0F, 0x1p-23F), std::pair(0.0F, 2e-9F) })
  {
    const Content near = [foreground = foreground, step = step](double level, Random &, ScalarType)
    { return Scalar(foreground + std::round(static_cast<float>(level) * 20 - 10) * step); };
    ExpectParity<itk::OpenCLBinaryContourImageFilter<Floats, Floats>>(
      [value = foreground](auto & filter) { filter.SetForegroundValue(value); }, near);
  }
}

TEST(LabelContour, EqualsITK)
{
  using Contour = itk::OpenCLLabelContourImageFilter<Shorts, Shorts>;
  using Wide = itk::Image<std::uint64_t, 4>;
  const auto setup = [](auto & filter)
  {
    filter.FullyConnectedOn();
    filter.SetBackgroundValue(1);
  };
  ExpectParity<Contour>([](auto &) {}, Values(-2, 3));
  ExpectParity<Contour>(setup, Values(-1, 2));
  const Content nearTop = [](double level, Random &, ScalarType) { return Scalar(UINT64_MAX - (level > 0.3 ? 0 : 1)); };
  ExpectParity<itk::OpenCLLabelContourImageFilter<Wide, Wide>>(setup, nearTop);
}

TEST(LabelContour, KeepsAllOfACheckerboard)
{
  Picture board(Plain({ 33, 31, 29 }, { ScalarType::Int16 }));
  for (std::size_t i = 0; i < board.Scalars(); ++i)
  {
    board.Set(i, static_cast<short>(1 + i % 2));
  }
  EXPECT_SAME(Chain(board, "LabelContour").Result(), board);
}

ParityOptions Exactly()
{
  ParityOptions options(Values(0, 255));
  if (Queue(*itk::OpenCLContext::GetDefault()).Can().HasDouble)
  {
    options.Bound = Tolerance();
  }
  return options;
}

TEST(LabelOverlay, EqualsITK)
{
  ExpectParity<Overlay>(
    [](auto & filter, Scene & scene) { filter.SetLabelImage(scene.Image<Shorts>(Values(-40, 70))); }, Exactly());
  ExpectParity<Overlay>(
    [](auto & filter, Scene & scene)
    {
      filter.SetLabelImage(scene.Image<Shorts>(Values(-4, 7)));
      filter.SetOpacity(0.3);
      filter.SetBackgroundValue(2);
      filter.ResetColors();
      filter.AddColor(1, 200, 33);
      filter.AddColor(255, 7, 128);
      filter.AddColor(90, 91, 92);
    },
    Exactly());
}

TEST(LabelOverlay, TakesAConstantForEitherImage)
{
  ExpectParity<Overlay>([](auto & filter) { filter.SetConstant2(7); }, Exactly());
  const Overlay::CPUFilterType::Pointer device = Overlay::New();
  const auto cpu = Overlay::CPUFilterType::New();
  for (const auto & filter : { device, cpu })
  {
    filter->SetConstant1(100);
    filter->SetLabelImage(MakeImage<Shorts>({ 9, 8, 7 }, Values(0, 5)));
  }
  EXPECT_SAME(Result(device), Result(cpu));
}

TEST(LabelOverlay, NamesWhatIsWrong)
{
  const Picture input = Generate(Plain({ 9, 8 }));
  EXPECT_ERROR(Chain(input, "LabelOverlay LabelImage=input Colormap=1,2").Result(), "Colormap has 2 numbers");
  EXPECT_ERROR(Chain(input, "LabelOverlay LabelImage=input BackgroundValue=-1").Result(), "the labels are uint8");
  EXPECT_ERROR(Chain(input.CastTo(ScalarType::Float), "LabelOverlay LabelImage=input").Result(), "must be integers");
  const auto filter = Overlay::New();
  filter->SetInput(ToImage<Bytes>(Generate(Plain({ 9, 8, 7 }))));
  filter->SetLabelImage(MakeImage<Shorts>({ 9, 8, 7 }));
  filter->ResetColors();
  EXPECT_ERROR(filter->Update(), "no colours");
}
} // namespace
} // namespace test
