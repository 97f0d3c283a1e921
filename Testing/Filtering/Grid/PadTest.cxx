#include "GridFilters.h"

namespace test
{
namespace
{
using Mirror = itk::OpenCLMirrorPadImageFilter<Shorts3, Shorts3>;
using Nearest = itk::OpenCLZeroFluxNeumannPadImageFilter<Shorts3, Floats3>;
const std::string Pads = "PadLowerBound=3,0,9,1 PadUpperBound=18,5,2,0 ";

TEST(ConstantPad, TakesAnyValueAndOnePerComponent)
{
  ExpectParity<itk::OpenCLConstantPadImageFilter<Longs4, Longs4>>(Text(Pads, "Constant=", INT64_MAX - 1), AnyBits());
  ExpectParity<itk::OpenCLConstantPadImageFilter<Colours2, Colours2>>(
    "PadLowerBound=2,40 PadUpperBound=18,5 Constant=255,0,7");
}

TEST(ZeroFluxNeumannPad, CastsAndLeavesOtherBordersToTheCpu)
{
  ExpectParity<Nearest>(Pads);
  itk::ConstantBoundaryCondition<Shorts3, Floats3> border;
  EXPECT_ERROR(Twins<Nearest>(Sample({ 4, 4, 4 }), [&](auto & filter) { filter.SetBoundaryCondition(&border); }).Ours(),
               "boundary condition");
}

TEST(MirrorPad, DecaysAndReflectsManyTimes)
{
  ExpectParity<Mirror>(Pads + "DecayBase=0.9");
  const std::string wide = "PadLowerBound=30,4,17 PadUpperBound=23,11,19 ";
  ExpectParity<Mirror>(wide + '|' + wide + "DecayBase=0.9", Of().On({ { 7, 5, 4 } }));
  ExpectParity<itk::OpenCLMirrorPadImageFilter<Colours2, Colours2>>(Pads + "DecayBase=0.75");
}

TEST(MirrorPad, RefusesAnOutputBeyondAnyMemory)
{
  EXPECT_ERROR(Twins<Mirror>(Sample({ 4, 4, 4 }), "PadLowerBound=1048576").Ours(), "pebibyte");
}
} // namespace
} // namespace test
