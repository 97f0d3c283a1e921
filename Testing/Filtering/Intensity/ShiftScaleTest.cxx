#include "Pointwise.h"
#include "itkOpenCLCastImageFilter.h"
#include "itkOpenCLShiftScaleImageFilter.h"

namespace test
{
namespace
{
using ShiftScale = itk::OpenCLShiftScaleImageFilter<Floats, Bytes>;
using Counts = std::pair<itk::SizeValueType, itk::SizeValueType>;

const auto Stretch = [](auto & filter)
{
  filter.SetShift(-300.3);
  filter.SetScale(0.9);
};

Counts CountsOf(const ShiftScale::CPUFilterType & filter)
{
  return { filter.GetUnderflowCount(), filter.GetOverflowCount() };
}

class ClippedPixels : public testing::Test
{
protected:
  ClippedPixels()
  {
    for (ShiftScale::CPUFilterType * filter :
         { m_Cpu.GetPointer(), static_cast<ShiftScale::CPUFilterType *>(m_Filter) })
    {
      filter->SetInput(m_Image);
      Stretch(*filter);
    }
    m_Cpu->Update();
  }

  Floats::Pointer m_Image = MakeImage<Floats>({ 333, 211 });
  ShiftScale::CPUFilterType::Pointer m_Cpu = ShiftScale::CPUFilterType::New();
  ShiftScale::Pointer m_Filter = ShiftScale::New();
};

TEST(ShiftScale, EqualsITK)
{
  using ToFloats = itk::OpenCLShiftScaleImageFilter<Floats, Floats>;
  ExpectParity<ShiftScale>(Stretch);
  ExpectParity<ToFloats>(Stretch, SpecialReals());
  ExpectParity<ToFloats>([](auto & filter) { filter.SetShift(-1000000.03); }, Values(999999, 1000001));
}

TEST(ShiftScale, SaturatesAndGivesZeroForNaN)
{
  const auto filter = itk::OpenCLShiftScaleImageFilter<Floats, Longs>::New();
  filter->SetInput(RowOf<Floats>({ NAN, INFINITY, 0x1p63F, -1e30F, -1.9F }));
  using Limits = std::numeric_limits<std::int64_t>;
  EXPECT_EQ(PixelsOf(filter), (std::vector<std::int64_t>{ 0, Limits::max(), Limits::max(), Limits::lowest(), -1 }));
}

TEST_F(ClippedPixels, CostNothingUntilAskedFor)
{
  const auto before = itk::OpenCLCastImageFilter<Floats, Floats>::New();
  before->SetInput(m_Image);
  m_Filter->SetInput(before->GetOutput());
  EXPECT_EQ(CountsOf(*m_Filter), Counts(0, 0));
  const Traffic traffic;
  m_Filter->Update();
  EXPECT_EQ(traffic().Launches, 1U);
  before->Modified();
  m_Filter->Update();
  EXPECT_EQ(traffic().Launches, 2U);
  m_Filter->SetScale(5);
  EXPECT_EQ(CountsOf(*m_Filter), CountsOf(*m_Cpu));
  EXPECT_GT(std::min(m_Cpu->GetUnderflowCount(), m_Cpu->GetOverflowCount()), 1000U);
}

TEST_F(ClippedPixels, AreThoseOfTheLastRequestedRegion)
{
  const auto context = NewContext(ActAsGpu);
  context->SetMemoryBudget(100000);
  m_Filter->SetContext(context);
  m_Filter->Update();
  EXPECT_EQ(CountsOf(*m_Filter), CountsOf(*m_Cpu));

  const Floats::RegionType part({ 5, 7 }, { 100, 50 });
  m_Cpu->GetOutput()->SetRequestedRegion(part);
  m_Cpu->SetScale(2);
  m_Cpu->Update();
  m_Filter->GetOutput()->SetRequestedRegion(part);
  m_Filter->SetScale(2);
  m_Filter->Update();
  EXPECT_EQ(CountsOf(*m_Filter), CountsOf(*m_Cpu));
}

TEST_F(ClippedPixels, AreCountedAfterTheInputIsReleased)
{
  const auto source = Source<Floats>::New(Picture::Of(m_Image.GetPointer()));
  source->ReleaseDataFlagOn();
  m_Image->ReleaseDataFlagOn();
  for (Floats * input : { source->GetOutput(), m_Image.GetPointer() })
  {
    m_Filter->SetInput(input);
    m_Filter->Update();
    ASSERT_TRUE(input->GetDataReleased());
    EXPECT_EQ(CountsOf(*m_Filter), CountsOf(*m_Cpu));
  }
}
} // namespace
} // namespace test
