#include "IntensityFilters.h"

namespace test
{
namespace
{
using AddLongs = itk::OpenCLAddImageFilter<Longs2>;
using DivideLongs = itk::OpenCLDivideImageFilter<Longs2, Longs2, Longs2>;
constexpr std::int64_t Large = (std::int64_t{ 1 } << 62) + 1;

Picture Longs(const std::vector<Scalar> & values)
{
  return RowOf(values, { ScalarType::Int64 });
}

auto WithSecond(const Picture & picture)
{
  return [picture](auto & filter) { filter.SetInput2(ToImage<Longs2>(picture)); };
}

TEST(Arithmetic, TakesAnImageOrEitherConstant)
{
  using Subtract = itk::OpenCLSubtractImageFilter<Bytes2, Shorts2, Floats2>;
  ExpectParity<Subtract>("Input2=@other | Constant=-300", { Values(), AnyBits() });
  ExpectParity<AddLongs>(Text("Constant=", Large));

  const auto filter = Subtract::New();
  filter->SetConstant1(200);
  filter->SetInput2(ToImage<Shorts2>(RowOf({ -1000, 7, 300 })));
  EXPECT_EQ(Result(filter).Listed(), "1200 193 -100");
}

TEST(Arithmetic, WorksOnEachComponent)
{
  ExpectParity<itk::OpenCLAddImageFilter<Colours2>>("Constant=200,0,7");
  ExpectParity<itk::OpenCLSubtractImageFilter<Stacks2>>("Input2=@other");
  ExpectParity<itk::OpenCLDivideImageFilter<Field3, Floats3, Field3>>("Input2=@other", { Values(), SpecialReals() });
  // ITK converts the factor to the component type first.
  ExpectParity<itk::OpenCLMultiplyImageFilter<Colours2, Floats2>>("Input2=@other", { Values(), Values(0, 5) });
}

TEST(Arithmetic, DividesAsITKDoes)
{
  ExpectParity<itk::OpenCLDivideImageFilter<Shorts3, Shorts3, Shorts3>>("Input2=@other", { AnyBits(), AnyBits() });
  ExpectParity<DivideLongs>("Input2=@other", { AnyBits(), Values(-9, 9) });
}

TEST(Arithmetic, WrapsWhereITKIsUndefined)
{
  Twins<DivideLongs> divide(Longs({ INT64_MIN, INT64_MIN, 7 }), WithSecond(Longs({ -1, 0, -1 })));
  EXPECT_SAME(divide.Ours(), Longs({ INT64_MIN, INT64_MAX, -7 }));
  EXPECT_ERROR(divide.Set("Constant=0").Ours(), "zero");
  EXPECT_SAME(Twins<AddLongs>(Longs({ INT64_MAX }), "Constant=1").Ours(), Longs({ INT64_MIN }));
}

TEST(Arithmetic, FollowsAConstantFromThePipeline)
{
  const auto constant = itk::SimpleDataObjectDecorator<std::int64_t>::New();
  const Twins<AddLongs> add(Longs({ 1 }), [&](auto & filter) { filter.SetInput2(constant); });
  for (const std::int64_t value : { Large, std::int64_t{ -3 } })
  {
    constant->Set(value);
    EXPECT_SAME(add.Ours(), Longs({ value + 1 }));
  }
}

TEST(Arithmetic, RefusesASecondImageThatIsTooSmall)
{
  EXPECT_THROW(Twins<AddLongs>(Longs({ 1, 2, 3 }), WithSecond(Longs({ 1, 2 }))).Ours(),
               itk::InvalidRequestedRegionError);
}

TEST(Arithmetic, LeavesAUsersFunctorToTheCpu)
{
  const Twins<AddLongs> add(Longs({ 5 }), "Constant=3");
  add.Device->SetFunctor([](std::int64_t x, std::int64_t y) { return x % y; });
  EXPECT_ERROR(add.Ours(), "a user's functor");
  const ScopedVariable fallback("ITKCL_FALLBACK", "warn");
  EXPECT_EQ(add.Ours().Listed(), "2");
  EXPECT_FALSE(add.Device->GetRanOnDevice());
}

TEST(Arithmetic, FusesIntoOneLaunch)
{
  const Traffic traffic;
  EXPECT_EQ(After(Longs({ 2, 6 }), "Add Constant=10 Divide Input2=@input").Listed(), "6 2");
  EXPECT_EQ(traffic().Launches, 1U);
}

TEST(Arithmetic, SelectsAndCombinesMixedTypesAsITKDoes)
{
  ExpectParity<itk::OpenCLMinimumImageFilter<Floats2>>("Input2=@other", { SpecialReals(), SpecialReals() });
  ExpectParity<itk::OpenCLMaximumImageFilter<Longs2, Floats2>>("Input2=@other", AnyBits());
  ExpectParity<itk::OpenCLAndImageFilter<Longs2, Shorts2>>("Input2=@other", { AnyBits(), AnyBits() });
  ExpectParity<itk::OpenCLOrImageFilter<Shorts2, Bytes2>>("Constant=129", AnyBits());
  ExpectParity<itk::OpenCLSquaredDifferenceImageFilter<Floats2, Shorts2, Floats2>>("Input2=@other",
                                                                                   { Values(), AnyBits() });
}

TEST(Arithmetic, SaturatesADifference)
{
  EXPECT_EQ(After(RowOf({ -30000, 29999 }, { ScalarType::Int16 }), "AbsoluteValueDifference Constant=30000").Listed(),
            "32767 1");
}

TEST(Arithmetic, GivesRealPowersAndAngles)
{
  using Angles = itk::OpenCLAtan2ImageFilter<Floats3, Floats3, Floats3>;
  using PreciseAngles = itk::OpenCLAtan2ImageFilter<Doubles2, Doubles2, Doubles2>;
  ExpectParity<itk::OpenCLPowImageFilter<Floats2>>("Input2=@other", { Values(), Values(-2, 3) });
  ExpectParity<itk::OpenCLPowImageFilter<Floats2>>(
    "Input2=@other", { SpecialReals(), OneOf({ NAN, INFINITY, -INFINITY, 0, -1, 0.5, 2, 3 }) });
  ExpectParity<itk::OpenCLPowImageFilter<Doubles2>>("Constant=101.3");
  ExpectParity<Angles>("Input2=@other", { Values(-500, 500), Values(-500, 500) });
  ExpectParity<Angles>("Input2=@other", { SpecialReals(), SpecialReals() });
  ExpectParity<PreciseAngles>("Input2=@other", { Values(1e308, 1.7e308), Values(-8e307, 8e307) });
  ExpectParity<PreciseAngles>("Input2=@other", { AnyBits(), AnyBits() });
}

TEST(Arithmetic, GivesWholePowersExactly)
{
  const Content bases = OneOf({ -11, -3, -1, 1, 2, 3, 7, 10 });
  ExpectParity<itk::OpenCLPowImageFilter<Longs2, Shorts2>>("Input2=@other", Of(bases, Values(-3, 18)).Within(0));
  ExpectParity<itk::OpenCLPowImageFilter<Shorts3>>("Input2=@other", Of(bases, Values(-3, 4)).Within(0));
  const Content squares = OneOf({ 0, 1, 4, 9, 16, 25, 27, 49, 81, 100 });
  ExpectParity<itk::OpenCLPowImageFilter<Shorts2, Floats2>>("Input2=@other",
                                                            Of(squares, OneOf({ 0, 0.25, 0.5, 1, 1.5, 2 })).Within(0));
}

TEST(Arithmetic, TakesAConstantThatTheInputCannotHold)
{
  const Picture bytes = RowOf({ 3, 200 }, { ScalarType::UInt8 });
  EXPECT_EQ(After(bytes, "Multiply Constant=0.5 Type=float").Listed(), "1.5 100");
  EXPECT_EQ(After(bytes, "Subtract Constant1=-1000 Type=int16").Listed(), "-1003 -1200");
}

TEST(Arithmetic, SaysWhatIsWrong)
{
  const Picture bytes = RowOf({ 3, 200 }, { ScalarType::UInt8 });
  EXPECT_ERROR(After(bytes, "Add"), "Add needs exactly one of Input2, Constant, Constant1 and Constant2");
  EXPECT_ERROR(After(bytes, "Add Constant=1 Constant1=2"), "exactly one");
  EXPECT_ERROR(After(bytes, "Add Constant=0,5"), "not a decimal comma");
  EXPECT_ERROR(After(bytes, "Add Constant=9007199254740993"), "too large to be read exactly");
  EXPECT_ERROR(After(bytes, "Divide Constant=0"), "Constant=0 is not valid");
  EXPECT_ERROR(After(bytes, "Clamp LowerBound=9 UpperBound=8"), "LowerBound=9 is above UpperBound=8");
  EXPECT_ERROR(After(bytes, "Mask"), "Mask needs MaskImage");
  EXPECT_ERROR(After(bytes, "RGBToLuminance"), "takes RGB or RGBA pixels");
  EXPECT_ERROR(After(RowOf({ 1 }), "And Constant=1"), "takes integers");
}

TEST(Arithmetic, RunsWithoutDoublePrecision)
{
  const char * const steps =
    "Multiply Constant=0.5,1.5,2.5 RGBToLuminance Pow Constant=2 Pow Constant=0.5 Divide Constant=0.125 "
    "ShiftScale Shift=-100 Scale=0.5 Log10 Type=int32 Exp Type=int32 Square Type=int32 IntensityWindowing "
    "WindowMaximum=64 "
    "OutputMaximum=16 Sigmoid Beta=12 OutputMaximum=100 VectorMagnitude Type=int32";
  EXPECT_EQ(After(RowOf({ 200, 100, 50 }, { ScalarType::Int32, 3 }), steps, WithoutDouble()).Listed(), "50");
  EXPECT_EQ(After(Longs({ 16777217 }), "Clamp UpperBound=16777216", WithoutDouble()).Listed(), "16777216");
}
} // namespace
} // namespace test
