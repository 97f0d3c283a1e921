#include "MeasuresFilters.h"

namespace test
{
namespace
{

/** Calls `check` with the default context, the GPU's kernels, and a small budget. */
void InEachContext(const std::function<void(itk::OpenCLContext *)> & check)
{
  for (const auto & context : { itk::OpenCLContext::GetDefault(), GpuLikeContext(), WithBudget(50000) })
  {
    check(context);
  }
}

TEST(LabelOverlapMeasures, EqualsITK)
{
  using Filter = itk::OpenCLLabelOverlapMeasuresImageFilter<Labels3>;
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
    std::vector<double> all;
    for (const auto & [label, own] : numbers)
    {
      all.push_back(label);
      all.insert(all.end(), own.begin(), own.end());
    }
    return NumbersIn(all);
  };
  const auto device = Filter::New();
  for (const Content & content : { Values(0, 9), Mask(~0U, 0.5, ~7U), AnyBits(), Values(0, 0) })
  {
    const auto cpu = Filter::CPUFilterType::New();
    cpu->SetSourceImage(ToImage<Labels3>(Generate(Awkward({ 33, 31, 19 }, FormatOf<Labels3>()), content, 1)));
    cpu->SetTargetImage(ToImage<Labels3>(Generate(Awkward({ 33, 31, 19 }, FormatOf<Labels3>()), content, 2)));
    device->SetSourceImage(cpu->GetSourceImage());
    device->SetTargetImage(cpu->GetTargetImage());
    ExpectDefaults(*device);
    InEachContext(
      [&](itk::OpenCLContext * context)
      {
        device->SetContext(context);
        ExpectItksResult(*device, numbersOf(*device), numbersOf(*cpu));
      });
  }
}

using Hausdorff = itk::OpenCLHausdorffDistanceImageFilter<Bytes3, Bytes3>;

TEST(HausdorffDistance, EqualsITK)
{
  for (const auto & size : { Size{ 33, 41, 29 }, { 1, 1, 40 } })
  {
    for (const bool usesSpacing : { true, false })
    {
      const auto cpu = Hausdorff::CPUFilterType::New();
      const Picture first = Generate(Awkward(size), Mask(3, 0.55), 1);
      cpu->SetInput1(ToImage<Bytes3>(first));
      cpu->SetInput2(ToImage<Bytes3>(Generate(Awkward(size), Mask(1, 0.4, 2), 2)));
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
          const auto distancesOf = [](const auto & filter) {
            return NumbersIn({ filter.GetHausdorffDistance(), filter.GetAverageHausdorffDistance() });
          };
          ExpectItksResult(*device, distancesOf(asParent), distancesOf(*cpu));
          EXPECT_EQ(device->GetAverageHausdorffDistance(), average.value_or(device->GetAverageHausdorffDistance()));
          average = device->GetAverageHausdorffDistance();
        });
    }
  }
}

TEST(HausdorffDistance, SaysWhyThereIsNone)
{
  const auto filter = Hausdorff::New();
  filter->SetInput1(MakeImage<Bytes3>({ 9, 8, 7 }, Values(1, 1)));
  filter->SetInput2(MakeImage<Bytes3>({ 9, 8, 7 }, Values(0, 0)));
  EXPECT_ERROR(filter->Update(), "Input2 has no pixel other than 0");
  filter->SetInput2(MakeImage<Bytes3>({ 9, 8, 8 }, Values(1, 1)));
  EXPECT_ERROR(filter->Update(), "9x8x8");
  filter->SetInput2(filter->GetInput1());
  filter->Update();
  EXPECT_EQ(filter->GetHausdorffDistance(), 0);
}
} // namespace
} // namespace test
