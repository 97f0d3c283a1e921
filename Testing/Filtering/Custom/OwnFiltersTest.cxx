#include "Chain.h"
#include "Fixture.h"
#include "itkOpenCLExpressionImageFilter.h"
#include "itkOpenCLKernelImageFilter.h"

namespace test
{
namespace
{
using Shorts = itk::Image<short, 3>;
using Floats = itk::Image<float, 3>;
using Expression = itk::OpenCLExpressionImageFilter<Shorts, Floats>;
using Kernel = itk::OpenCLKernelImageFilter<Shorts, Floats>;

const char * const WeightedDifference = R"(
kernel void filter(IMAGES, global const float * weights, int shift)
{
  FOR_EACH_PIXEL(p)
  {
    const int4 step = (int4)(0, 0, 1, 0);
    WRITE(p, weights[0] * READ(p - step) + weights[1] * READ(p + step) + shift + p.x * SPACING.z);
  }
})";

class OwnKernel : public testing::Test
{
protected:
  void SetUp() override
  {
    Filter->SetInput(Input->GetOutput());
    Filter->SetSource(WeightedDifference);
    Filter->SetArguments(std::vector{ -0.5F, 2.0F }, 3);
    Expected.Info.Pixel.Type = ScalarType::Float;
    Expected = Picture(Expected.Info);
    constexpr std::size_t plane = std::size_t{ 23 } * 19;
    for (std::size_t i = 0; i < Pixels.Scalars(); ++i)
    {
      const auto before = Pixels.At(i < plane ? i : i - plane).As<double>();
      const auto after = Pixels.At(i + plane < Pixels.Scalars() ? i + plane : i).As<double>();
      Expected.Set(i, 2 * after - before / 2 + 3 + 2.5 * (static_cast<double>(i % 23) - 5));
    }
  }

  const Picture Pixels = Generate(Awkward({ 23, 19, 17 }, { ScalarType::Int16 }));
  Picture Expected = Pixels;
  Source<Shorts>::Pointer Input = Source<Shorts>::New(Pixels);
  Kernel::Pointer Filter = Kernel::New();
};

TEST_F(OwnKernel, GetsArgumentsIndicesAndTheBorder)
{
  EXPECT_SAME(Result(Filter), Expected);
}

TEST_F(OwnKernel, StreamsAndTiles)
{
  const Box part{ { 0, 9, 104, 0 }, { 9, 5, 3, 1 } };
  Filter->GetOutput()->SetRequestedRegion(part.ToRegion<3>());
  EXPECT_SAME(Result(Filter), Expected.Cropped(part));
  EXPECT_EQ(Input->Requests, std::vector{ part.Padded({ 1, 1, 1, 0 }) });

  Filter->SetContext(NewContext());
  Filter->GetContext()->SetMemoryBudget(12000);
  Filter->UpdateLargestPossibleRegion();
  EXPECT_SAME(Result(Filter), Expected);
  EXPECT_GT(Filter->GetNumberOfTiles(), 3U);
}

TEST_F(OwnKernel, RunsInAnyShapeOfLaunch)
{
  for (const auto & properties : { itk::OpenCLWorkGroupSize<8, 4>(),
                                   itk::OpenCLNDRangeKernel<3>() | itk::OpenCLWorkGroupSizeHint<4, 4, 2>(),
                                   itk::OpenCLSingleTaskKernel() })
  {
    Filter->SetProperties(properties);
    EXPECT_SAME(Result(Filter), Expected);
  }
  Filter->SetProperties(itk::OpenCLRequires<itk::OpenCLAspect::Accelerator>());
  EXPECT_ERROR(Filter->Update(), "requires an accelerator");
}

TEST_F(OwnKernel, NamesTheUsersMistakes)
{
  Filter->SetArguments(std::vector{ 1.0F, 1.0F }, 3.0);
  EXPECT_ERROR(Filter->Update(), "Argument 9 of the kernel filter, a value of 8 bytes, does not match");
  Filter->SetArguments();
  EXPECT_ERROR(Filter->Update(), "takes 9 arguments, but was given 7. The first 7 arguments are those of IMAGES");
  Filter->SetKernelName("filtre");
  EXPECT_ERROR(Filter->Update(), "no kernel named \"filtre\". Its kernels are: filter");
  Filter->SetSource("kernel void filtre(IMAGES)\n{\n  missing = 1;\n}");
  EXPECT_ERROR(Filter->Update(), "source:3:");
}

TEST(Expression, CombinesInputsOfAnyTypeWithConstants)
{
  const auto a = MakeImage<Shorts>({ 9, 8, 7 });
  const auto b = MakeImage<Floats>({ 9, 8, 7 }, Values(), 2);
  const auto filter = Expression::New();
  filter->SetInput(a);
  filter->SetOperand(1, b);
  filter->SetFormula("(a - b) * gain // a comment\n + offset");
  filter->SetConstant("offset", 3);
  for (const float gain : { 0.5F, -3.0F })
  {
    const Traffic traffic;
    filter->SetConstant("gain", gain);
    Picture expected = Picture::Of(b.GetPointer());
    for (std::size_t i = 0; i < expected.Scalars(); ++i)
    {
      expected.Set(i, (a->GetBufferPointer()[i] - b->GetBufferPointer()[i]) * gain + 3);
    }
    EXPECT_SAME(Result(filter), expected);
    EXPECT_TRUE(gain > 0 || traffic().Builds == 0);
  }
}

TEST(Expression, NamesTheUsersMistakes)
{
  const auto filter = Expression::New();
  filter->SetInput(MakeImage<Shorts>({ 2, 2, 2 }));
  EXPECT_ERROR(filter->Update(), "needs a Formula");
  filter->SetFormula("a +\n b");
  EXPECT_ERROR(filter->Update(), "Formula:2:");
  filter->SetConstant("a", 1);
  EXPECT_ERROR(filter->Update(), "a constant cannot be named \"a\"");
}

struct DecimalComma : std::numpunct<char>
{
  char do_decimal_point() const override { return ','; }
  char do_thousands_sep() const override { return '.'; }
  std::string do_grouping() const override { return "\1"; }
};

TEST(Locale, ADecimalCommaChangesNoSourceAndNoNumber)
{
  const Picture input = Generate(Plain({ 20, 20, 20 }, { ScalarType::Int16 }));
  const std::string steps = Text("Expression Formula=a*k Constants=k=1.25 ", FiveSteps);
  const auto context = NewContext();
  const Picture expected = After(input, steps, context);
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
  const Traffic traffic(context);
  EXPECT_EQ(ErrorOf([&] { EXPECT_SAME(After(input, steps, context), expected); }), "no exception");
  EXPECT_EQ(traffic().Builds, 0U);
  EXPECT_EQ(Text(1234, " ", 0.5, " ", Scalar(1234.5).ToString(), " ", itk::OpenCLVersion::Parse("OpenCL 3.10")),
            "1234 0.5 1234.5 3.10");
  std::locale::global(before);
}
} // namespace
} // namespace test
