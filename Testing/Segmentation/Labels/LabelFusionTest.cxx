#include "LabelsFilters.h"

namespace test
{
namespace
{
template <typename TImage>
auto Raters(const Content & content, unsigned int count)
{
  return [=](auto & filter, Scene & scene)
  {
    for (unsigned int i = 1; i < count; ++i)
    {
      filter.SetInput(i, scene.Image<TImage>(content));
    }
  };
}

TEST(LabelVoting, EqualsITK)
{
  using Filter = itk::OpenCLLabelVotingImageFilter<Bytes3>;
  const auto undecided = [](auto & filter) { filter.SetLabelForUndecidedPixels(99); };
  ExpectParity<Filter>(std::pair(undecided, Raters<Bytes3>(Values(0, 5), 4)), Values(0, 5));

  const auto filter = Filter::New();
  const auto labels = MakeImage<Bytes3>({ 4, 3, 2 });
  labels->FillBuffer(6);
  filter->SetInput(labels);
  filter->Update();
  EXPECT_EQ(filter->GetLabelForUndecidedPixels(), 7);

  labels->FillBuffer(255);
  labels->Modified();
#if ITK_VERSION_MAJOR > 5
  EXPECT_ERROR(filter->Update(), "no label left");
#else
  filter->Update();
  EXPECT_EQ(filter->GetLabelForUndecidedPixels(), 0);
#endif
}

TEST(STAPLE, EqualsITK)
{
  using Filter = itk::OpenCLSTAPLEImageFilter<Bytes3, Doubles3>;
  ExpectParity<Filter>(
    std::pair("ForegroundValue=2 ConfidenceWeight=0.9 MaximumIterations=9", Raters<Bytes3>(Mask(2, 0.3), 3)),
    Of(Mask(2, 0.3)).On({ { 33, 31, 29 } }));
}

TEST(STAPLE, GivesItsRatesThroughITKsClass)
{
  using Parent = itk::STAPLEImageFilter<Bytes3, Doubles3>;
  const std::array<Parent::Pointer, 2> filters{ Parent::New(), itk::OpenCLSTAPLEImageFilter<Bytes3, Doubles3>::New() };
  for (unsigned int i = 0; i < 3; ++i)
  {
    const auto mask = MakeImage<Bytes3>({ 9, 8, 7 });
    mask->FillBuffer(0);
    std::fill_n(mask->GetBufferPointer() + 10 * i, 200 + 7 * i, 1);
    filters[0]->SetInput(i, mask);
    filters[1]->SetInput(i, mask);
  }
  filters[0]->Update();
  filters[1]->Update();
  EXPECT_EQ(filters[1]->GetElapsedIterations(), filters[0]->GetElapsedIterations());
  EXPECT_NEAR(filters[1]->GetSensitivity(2), filters[0]->GetSensitivity(2), 1e-12);
  EXPECT_NEAR(filters[1]->GetSpecificity(0), filters[0]->GetSpecificity(0), 1e-12);
}
} // namespace
} // namespace test
