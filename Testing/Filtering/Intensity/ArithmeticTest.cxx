#include "Pointwise.h"
#include "itkOpenCLAddImageFilter.h"
#include "itkOpenCLDivideImageFilter.h"
#include "itkOpenCLMultiplyImageFilter.h"
#include "itkOpenCLSubtractImageFilter.h"

namespace test
{
namespace
{
using AddLongs = itk::OpenCLAddImageFilter<Longs>;
using Subtract = itk::OpenCLSubtractImageFilter<Bytes, Shorts, Floats>;
using DivideLongs = itk::OpenCLDivideImageFilter<Longs, Longs, Longs>;
constexpr std::int64_t Large = (std::int64_t{ 1 } << 62) + 1;
constexpr std::int64_t Lowest = std::numeric_limits<std::int64_t>::lowest();
constexpr std::int64_t Highest = std::numeric_limits<std::int64_t>::max();

TEST(Arithmetic, TakesAnImageOrEitherConstant)
{
  ExpectParity<Subtract>(WithImage(AnyBits()));
  ExpectParity<Subtract>([](auto & filter) { filter.SetConstant2(-300); });
  ExpectParity<AddLongs>([](auto & filter) { filter.SetConstant(Large); });

  const auto filter = Subtract::New();
  filter->SetConstant1(200);
  filter->SetInput2(RowOf<Shorts>({ -1000, 7, 300 }));
  EXPECT_EQ(PixelsOf(filter), (std::vector<float>{ 1200, 193, -100 }));
}

TEST(Arithmetic, WorksOnEachComponent)
{
  const unsigned char offsets[] = { 200, 0, 7 };
  ExpectParity<itk::OpenCLAddImageFilter<Colours>>([&](auto & filter) { filter.SetConstant2(offsets); });
  ExpectParity<itk::OpenCLSubtractImageFilter<Stacks>>(WithImage());
  ExpectParity<itk::OpenCLDivideImageFilter<Vectors, Floats, Vectors>>(WithImage(SpecialReals()));
  // ITK converts the factor to the component type first.
  ExpectParity<itk::OpenCLMultiplyImageFilter<Colours, Floats>>(WithImage(Values(0, 5)));
}

TEST(Arithmetic, DividesAsITKDoes)
{
  using DivideShorts = itk::OpenCLDivideImageFilter<Shorts, Shorts, Shorts>;
  ExpectParity<DivideShorts>(WithImage(Values(-9, 9)), AnyBits());
  ExpectParity<DivideShorts>(WithImage(AnyBits()), AnyBits());
  ExpectParity<DivideLongs>(WithImage(Values(-9, 9)), AnyBits());
}

TEST(Arithmetic, WrapsWhereITKIsUndefined)
{
  const auto divide = DivideLongs::New();
  divide->SetInput1(RowOf<Longs>({ Lowest, Lowest, 7 }));
  divide->SetInput2(RowOf<Longs>({ -1, 0, -1 }));
  EXPECT_EQ(PixelsOf(divide), (std::vector<std::int64_t>{ Lowest, Highest, -7 }));
  divide->SetConstant2(0);
  EXPECT_ERROR(divide->Update(), "zero");

  const auto add = AddLongs::New();
  add->SetInput1(RowOf<Longs>({ Highest }));
  add->SetConstant2(1);
  EXPECT_EQ(PixelsOf(add), std::vector{ Lowest });
}

TEST(Arithmetic, FollowsAConstantFromThePipeline)
{
  const auto constant = itk::SimpleDataObjectDecorator<std::int64_t>::New();
  const auto add = AddLongs::New();
  add->SetInput1(RowOf<Longs>({ 1 }));
  add->SetInput2(constant);
  for (const std::int64_t value : { Large, std::int64_t{ -3 } })
  {
    constant->Set(value);
    EXPECT_EQ(PixelsOf(add), std::vector{ value + 1 });
  }
}

TEST(Arithmetic, RefusesASecondImageThatIsTooSmall)
{
  const auto add = AddLongs::New();
  add->SetInput1(RowOf<Longs>({ 1, 2, 3 }));
  add->SetInput2(RowOf<Longs>({ 1, 2 }));
  EXPECT_THROW(add->Update(), itk::InvalidRequestedRegionError);
}

TEST(Arithmetic, LeavesAUsersFunctorToTheCpu)
{
  const auto add = AddLongs::New();
  add->SetInput1(RowOf<Longs>({ 5 }));
  add->SetConstant2(3);
  add->SetFunctor([](std::int64_t x, std::int64_t y) { return x % y; });
  EXPECT_ERROR(add->Update(), "a user's functor");
  const ScopedVariable fallback("ITKCL_FALLBACK", "warn");
  EXPECT_EQ(PixelsOf(add), std::vector<std::int64_t>{ 2 });
  EXPECT_FALSE(add->GetRanOnDevice());
}

TEST(Arithmetic, FusesIntoOneLaunch)
{
  const auto add = AddLongs::New();
  add->SetInput1(RowOf<Longs>({ 2, 6 }));
  add->SetConstant2(10);
  const auto divide = DivideLongs::New();
  divide->SetInput1(add->GetOutput());
  divide->SetInput2(add->GetInput());
  const Traffic traffic;
  EXPECT_EQ(PixelsOf(divide), (std::vector<std::int64_t>{ 6, 2 }));
  EXPECT_EQ(traffic().Launches, 1U);
}
} // namespace
} // namespace test
