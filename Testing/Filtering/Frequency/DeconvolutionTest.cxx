#include "FrequencyFilters.h"

namespace test
{
namespace
{
using Lucy = itk::OpenCLRichardsonLucyDeconvolutionImageFilter<Floats3>;

const Picture Counts = Sample({ 17, 14, 12 }, { ScalarType::Float }, Values(1, 900));

auto Blur(const Size & size, const std::string & words)
{
  const Picture kernel = Sample(size, { ScalarType::Float }, Values(1, 20), 5);
  return std::pair([kernel](auto & filter) { filter.SetKernelImage(ToImage<Floats3>(kernel)); }, words);
}

TEST(Deconvolution, TakesEachBorder)
{
  itk::PeriodicBoundaryCondition<Floats3> periodic;
  itk::ConstantBoundaryCondition<Floats3> constant;
  constant.SetConstant(40);
  for (itk::ImageBoundaryCondition<Floats3> * border :
       std::vector<itk::ImageBoundaryCondition<Floats3> *>{ &periodic, &constant })
  {
    Twins<Lucy>(Counts, Blur({ 5, 4, 3 }, "NumberOfIterations=4 SizeGreatestPrimeFactor=3"))
      .Set([&](auto & filter) { filter.SetBoundaryCondition(border); })
      .ExpectSame(Tolerance{ 1e-6 });
  }
}

TEST(Deconvolution, GivesTheValidRegion)
{
  // ITK's iterative filters refuse this mode.
  const Picture valid = Twins<Lucy>(Counts, Blur({ 5, 4, 3 }, "OutputRegionMode=Valid")).Ours();
  EXPECT_EQ(valid.Region, (Box{ { 2, 1, 1, 0 }, { 13, 11, 10, 1 } }));
  EXPECT_TRUE(valid.Bytes == Twins<Lucy>(Counts, Blur({ 5, 4, 3 }, "")).Ours().Cropped(valid.Region).Bytes);
}

template <typename TFilter>
void ExpectObserversSeeAndStopIterations()
{
  Twins<TFilter> twins(Counts, Blur({ 3, 3, 3 }, "NumberOfIterations=9 Normalize=true"));
  std::vector<Picture> estimates;
  twins.Set(
    [&](auto & filter)
    {
      filter.AddObserver(itk::IterationEvent(),
                         [&](const itk::EventObject &)
                         {
                           if (filter.GetIteration() == 3)
                           {
                             estimates.push_back(Picture::Of(filter.GetCurrentEstimate()));
                             filter.SetStopIteration(true);
                           }
                         });
    });
  twins.ExpectSame();
  ASSERT_EQ(estimates.size(), 2U);
  EXPECT_SAME(estimates[0], estimates[1], Tolerance{ 1e-6 });
  EXPECT_EQ(twins.Device->GetIteration(), 3U);
}

TEST(Deconvolution, ObserversSeeAndStopIterations)
{
  ExpectObserversSeeAndStopIterations<Lucy>();
  ExpectObserversSeeAndStopIterations<itk::OpenCLLandweberDeconvolutionImageFilter<Floats3>>();
}

TEST(Deconvolution, IterationsStayOnTheDevice)
{
  const auto context = Copying();
  Twins<Lucy> twins(Counts, Blur({ 3, 3, 3 }, "NumberOfIterations=20"));
  twins.On(context).Ours();
  EXPECT_EQ(context->GetStatistics().Uploads, 2U);
  EXPECT_EQ(context->GetStatistics().Downloads, 1U);
}

TEST(Deconvolution, WorksOnAnImageLargerThanTheBudget)
{
  const Picture image = Sample({ 30, 28, 27 }, { ScalarType::Float }, Values(1, 900));
  for (const char * steps : { "RichardsonLucyDeconvolution KernelImage=@kernel NumberOfIterations=2",
                              "TikhonovDeconvolution KernelImage=@kernel",
                              "FFTNormalizedCorrelation MovingImage=@kernel" })
  {
    const auto context = WithBudget(60000);
    EXPECT_SAME(After(image, steps, context), After(image, steps)) << steps;
    EXPECT_LE(context->GetStatistics().PeakDeviceBytes, 60000U);
  }
}

TEST(Correlation, EqualsITK)
{
  const auto image = [](const Size & size, const Content & content, int seed)
  { return MakeImage<Doubles2>(size, content, seed); };
  const auto moving = [&](auto & filter) { filter.SetMovingImage(image({ 9, 12 }, Values(), 2)); };
  const Picture fixed = Sample({ 23, 17 }, { ScalarType::Double });
  const Twins<itk::OpenCLFFTNormalizedCorrelationImageFilter<Doubles2, Doubles2>> plain(
    fixed, std::pair(moving, "RequiredNumberOfOverlappingPixels=4"));
  plain.ExpectSame(Tolerance{ 1e-8 });
  EXPECT_EQ(plain.Device->GetMaximumNumberOfOverlappingPixels(), 9U * 12U);

  Twins<itk::OpenCLMaskedFFTNormalizedCorrelationImageFilter<Doubles2, Doubles2>> masked(
    fixed, std::pair(moving, "RequiredFractionOfOverlappingPixels=0.2"));
  masked
    .Set(
      [&](auto & filter)
      {
        filter.SetFixedImageMask(image({ 23, 17 }, Mask(3, 0.3), 3));
        filter.SetMovingImageMask(image({ 9, 12 }, Mask(1, 0.3), 4));
      })
    .ExpectSame(Tolerance{ 1e-8 });
  EXPECT_EQ(masked.Device->GetMaximumNumberOfOverlappingPixels(), masked.Parent->GetMaximumNumberOfOverlappingPixels());
}
} // namespace
} // namespace test
