#include "Parity.h"
#include "itkOpenCLHausdorffDistanceImageFilter.h"
#include "itkOpenCLLabelOverlapMeasuresImageFilter.h"

namespace test
{
namespace
{
using Bytes = itk::Image<unsigned char, 3>;
using Labels = itk::Image<unsigned int, 3>;

/** Calls `check` with the default context, the GPU's kernels, and a small budget. */
void InEachContext(const std::function<void(itk::OpenCLContext *)> & check)
{
  const auto small = NewContext();
  small->SetMemoryBudget(50000);
  for (const auto & context : { itk::OpenCLContext::GetDefault(), GpuLikeContext(), small })
  {
    check(context);
  }
}

TEST(LabelOverlapMeasures, EqualsITK)
{
  using Filter = itk::OpenCLLabelOverlapMeasuresImageFilter<Labels>;
  const auto numbersOf = [](Filter::CPUFilterType & filter)
  {
    filter.Update();
    std::map<double, std::vector<double>> numbers;
    numbers[-1] = { filter.GetTotalOverlap(),     filter.GetJaccardCoefficient(), filter.GetDiceCoefficient(),
                    filter.GetVolumeSimilarity(), filter.GetFalseNegativeError(), filter.GetFalsePositiveError() };
    for (const auto & [label, counts] : filter.GetLabelSetMeasures())
    {
      numbers[label] = {
        double(counts.m_Source),         double(counts.m_Target),           double(counts.m_Union),
        double(counts.m_Intersection),   double(counts.m_SourceComplement), double(counts.m_TargetComplement),
        filter.GetDiceCoefficient(label)
      };
    }
    return numbers;
  };
  const auto device = Filter::New();
  for (const Content & content : { Values(0, 9), Mask(~0U, 0.5, ~7U), AnyBits(), Values(0, 0) })
  {
    const auto cpu = Filter::CPUFilterType::New();
    cpu->SetSourceImage(ToImage<Labels>(Generate(Awkward({ 33, 31, 19 }, FormatOf<Labels>()), content, 1)));
    cpu->SetTargetImage(ToImage<Labels>(Generate(Awkward({ 33, 31, 19 }, FormatOf<Labels>()), content, 2)));
    device->SetSourceImage(cpu->GetSourceImage());
    device->SetTargetImage(cpu->GetTargetImage());
    ExpectDefaults(*device);
    InEachContext(
      [&](itk::OpenCLContext * context)
      {
        device->SetContext(context);
        EXPECT_TRUE(numbersOf(*device) == numbersOf(*cpu));
        EXPECT_TRUE(device->GetRanOnDevice());
      });
  }
}

using Hausdorff = itk::OpenCLHausdorffDistanceImageFilter<Bytes, Bytes>;

TEST(HausdorffDistance, EqualsITK)
{
  for (const auto & size : { std::vector<std::int64_t>{ 33, 41, 29 }, { 1, 1, 40 } })
  {
    for (const bool usesSpacing : { true, false })
    {
      const auto cpu = Hausdorff::CPUFilterType::New();
      const Picture first = Generate(Awkward(size), Mask(3, 0.55), 1);
      cpu->SetInput1(ToImage<Bytes>(first));
      cpu->SetInput2(ToImage<Bytes>(Generate(Awkward(size), Mask(1, 0.4, 2), 2)));
      cpu->SetUseImageSpacing(usesSpacing);
      cpu->Update();
      std::optional<double> average;
      InEachContext(
        [&](itk::OpenCLContext * context)
        {
          const auto device = Hausdorff::New();
          device->SetInput1(cpu->GetInput1());
          device->SetInput2(cpu->GetInput2());
          ExpectDefaults(*device);
          device->SetUseImageSpacing(usesSpacing);
          device->SetContext(context);
          EXPECT_SAME(Result(device), first);
          const Hausdorff::CPUFilterType & asParent = *device;
          EXPECT_NEAR(asParent.GetHausdorffDistance() / cpu->GetHausdorffDistance(), 1, 1e-12);
          EXPECT_NEAR(asParent.GetAverageHausdorffDistance() / cpu->GetAverageHausdorffDistance(), 1, 1e-12);
          EXPECT_EQ(device->GetAverageHausdorffDistance(), average.value_or(device->GetAverageHausdorffDistance()));
          average = device->GetAverageHausdorffDistance();
        });
    }
  }
}

TEST(HausdorffDistance, SaysWhyThereIsNone)
{
  const auto filter = Hausdorff::New();
  filter->SetInput1(MakeImage<Bytes>({ 9, 8, 7 }, Values(1, 1)));
  filter->SetInput2(MakeImage<Bytes>({ 9, 8, 7 }, Values(0, 0)));
  EXPECT_ERROR(filter->Update(), "Input2 has no pixel other than 0");
  filter->SetInput2(MakeImage<Bytes>({ 9, 8, 8 }, Values(1, 1)));
  EXPECT_ERROR(filter->Update(), "9x8x8");
  filter->SetInput2(filter->GetInput1());
  filter->Update();
  EXPECT_EQ(filter->GetHausdorffDistance(), 0);
}
} // namespace
} // namespace test
