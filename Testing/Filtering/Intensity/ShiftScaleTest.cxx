#include "IntensityFilters.h"

namespace test
{
namespace
{
using ShiftScale = itk::OpenCLShiftScaleImageFilter<Floats2, Bytes2>;
using Counts = std::pair<itk::SizeValueType, itk::SizeValueType>;

Counts CountsOf(const ShiftScale::CPUFilterType & filter)
{
  return { filter.GetUnderflowCount(), filter.GetOverflowCount() };
}

struct ClippedPixels : testing::Test
{
  ClippedPixels() { m_Twins.Parent->Update(); }

  Twins<ShiftScale> m_Twins{ Sample({ 333, 211 }, { ScalarType::Float }), "Shift=-300.3 Scale=0.9" };
};

TEST(ShiftScale, EqualsITK)
{
  ExpectParity<ShiftScale>("Shift=-300.3 Scale=0.9");
  ExpectParity<itk::OpenCLShiftScaleImageFilter<Floats2, Floats2>>("Shift=-300.3 Scale=0.9", SpecialReals());
  ExpectParity<itk::OpenCLShiftScaleImageFilter<Floats2, Floats2>>("Shift=-1000000.03", Values(999999, 1000001));
}

TEST(ShiftScale, SaturatesAndGivesZeroForNaN)
{
  EXPECT_SAME(After(RowOf({ NAN, INFINITY, 0x1p63F, -1e30F, -1.9F }), "ShiftScale Type=int64"),
              RowOf({ 0, INT64_MAX, INT64_MAX, INT64_MIN, -1 }, { ScalarType::Int64 }));
}

TEST_F(ClippedPixels, CostNothingUntilAskedFor)
{
  const auto before = itk::OpenCLCastImageFilter<Floats2, Floats2>::New();
  before->SetInput(m_Twins.Image);
  m_Twins.Device->SetInput(before->GetOutput());
  EXPECT_EQ(CountsOf(*m_Twins.Device), Counts(0, 0));
  const Traffic traffic;
  m_Twins.Device->Update();
  EXPECT_EQ(traffic().Launches, 1U);
  before->Modified();
  m_Twins.Device->Update();
  EXPECT_EQ(traffic().Launches, 2U);
  m_Twins.Device->SetScale(5);
  EXPECT_EQ(CountsOf(*m_Twins.Device), CountsOf(*m_Twins.Parent));
  EXPECT_GT(std::min(m_Twins.Parent->GetUnderflowCount(), m_Twins.Parent->GetOverflowCount()), 1000U);
}

TEST_F(ClippedPixels, AreThoseOfTheLastRequestedRegion)
{
  const auto context = NewContext(ActAsGpu);
  context->SetMemoryBudget(100000);
  m_Twins.Device->SetContext(context);
  m_Twins.Device->Update();
  EXPECT_EQ(CountsOf(*m_Twins.Device), CountsOf(*m_Twins.Parent));

  const Floats2::RegionType part({ 5, 7 }, { 100, 50 });
  m_Twins.Parent->GetOutput()->SetRequestedRegion(part);
  m_Twins.Parent->SetScale(2);
  m_Twins.Parent->Update();
  m_Twins.Device->GetOutput()->SetRequestedRegion(part);
  m_Twins.Device->SetScale(2);
  m_Twins.Device->Update();
  EXPECT_EQ(CountsOf(*m_Twins.Device), CountsOf(*m_Twins.Parent));
}

TEST_F(ClippedPixels, AreCountedAfterTheInputIsReleased)
{
  const auto source = Source<Floats2>::New(Picture::Of(m_Twins.Image.GetPointer()));
  source->ReleaseDataFlagOn();
  m_Twins.Image->ReleaseDataFlagOn();
  for (Floats2 * input : { source->GetOutput(), m_Twins.Image.GetPointer() })
  {
    m_Twins.Device->SetInput(input);
    m_Twins.Device->Update();
    ASSERT_TRUE(input->GetDataReleased());
    EXPECT_EQ(CountsOf(*m_Twins.Device), CountsOf(*m_Twins.Parent));
  }
}
} // namespace
} // namespace test
