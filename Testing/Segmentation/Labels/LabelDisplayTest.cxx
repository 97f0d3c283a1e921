#include "LabelsFilters.h"
#include "Shapes.h"

namespace test
{
namespace
{
using Overlay = itk::OpenCLLabelOverlayImageFilter<Bytes3, Shorts3, Colours3>;

TEST(BinaryContour, KeepsOtherValues)
{
  ExpectParity<itk::OpenCLBinaryContourImageFilter<Shorts3, Shorts3>>(
    "ForegroundValue=2 | FullyConnected=true ForegroundValue=2 BackgroundValue=9", Mask(2, 0.3, 7));
}

TEST(BinaryContour, TakesNearlyEqualRealsAsForeground)
{
  const auto near = [](float foreground, float step) -> Content
  {
    return [=](double level, Random &, ScalarType)
    { return Scalar(foreground + std::round(static_cast<float>(level) * 20 - 10) * step); };
  };
  ExpectParity<itk::OpenCLBinaryContourImageFilter<Floats2, Floats2>>("ForegroundValue=1", near(1, 0x1p-23F));
  ExpectParity<itk::OpenCLBinaryContourImageFilter<Floats2, Floats2>>("ForegroundValue=0", near(0, 2e-9F));
}

TEST(LabelContour, TakesAnyLabels)
{
  using Wide = itk::Image<std::uint64_t, 4>;
  ExpectParity<itk::OpenCLLabelContourImageFilter<Wide, Wide>>("FullyConnected=true BackgroundValue=1",
                                                               Mask(UINT64_MAX, 0.3, UINT64_MAX - 1));
  ExpectParity<itk::OpenCLLabelContourImageFilter<Shorts3, Shorts3>>("", Values(-2, 3));
}

TEST(LabelContour, KeepsAllOfACheckerboard)
{
  const Picture board = Checkerboard({ 33, 31, 29 }, ScalarType::Int16, 1, 2);
  EXPECT_SAME(After(board, "LabelContour"), board);
}

ParityOptions Exactly(const Content & labels = Values(-4, 7))
{
  const ParityOptions options(Values(0, 255), labels);
  return Queue(*itk::OpenCLContext::GetDefault()).Capabilities().HasDouble ? options.Within(0) : options;
}

TEST(LabelToRGB, TakesColoursOfItsOwn)
{
  const auto colours = [](auto & filter)
  {
    filter.ResetColors();
    filter.AddColor(1, 2, 3);
    filter.AddColor(255, 0, 9);
    filter.AddColor(7, 7, 200);
    filter.SetBackgroundColor(Colours3::PixelType(40));
  };
  ExpectParity<itk::OpenCLLabelToRGBImageFilter<Shorts3, Colours3>>(colours, Values(-40, 70));
}

TEST(LabelOverlay, EqualsITK)
{
  ExpectParity<Overlay>("LabelImage=@other", Exactly(Values(-40, 70)));
  const auto colours = [](auto & filter)
  {
    filter.ResetColors();
    filter.AddColor(1, 200, 33);
    filter.AddColor(255, 7, 128);
    filter.AddColor(90, 91, 92);
  };
  ExpectParity<Overlay>(std::pair("LabelImage=@other Opacity=0.3 BackgroundValue=2", colours), Exactly());
}

TEST(LabelOverlay, TakesAConstantForEitherImage)
{
  ExpectParity<Overlay>([](auto & filter) { filter.SetConstant2(7); }, Exactly());
  Twins<Overlay>(Sample({ 9, 8, 7 }), "LabelImage=@labels")
    .Set([](auto & filter) { filter.SetConstant1(100); })
    .ExpectSame(Tolerance());
}

TEST(LabelOverlay, NamesWhatIsWrong)
{
  const Picture input = Sample({ 9, 8, 7 }, {});
  EXPECT_ERROR(After(input, "LabelOverlay LabelImage=@input Colormap=1,2"), "Colormap has 2 numbers");
  EXPECT_ERROR(After(input, "LabelOverlay LabelImage=@input BackgroundValue=-1"), "the labels are uint8");
  EXPECT_ERROR(After(input.CastTo(ScalarType::Float), "LabelOverlay LabelImage=@input"), "must be integers");
  EXPECT_ERROR(Twins<Overlay>(input, "LabelImage=@labels").Set([](auto & filter) { filter.ResetColors(); }).Ours(),
               "no colours");
}
} // namespace
} // namespace test
