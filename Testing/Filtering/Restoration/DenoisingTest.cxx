#include "Chain.h"
#include "Fixture.h"
#include "itkOpenCLNonLocalMeansImageFilter.h"
#include "itkOpenCLPercentilesImageFilter.h"
#include "itkOpenCLTotalVariationImageFilter.h"

namespace test
{
namespace
{
using Noisy = itk::Image<short, 3>;

Picture NoisyPicture()
{
  return Generate(Awkward({ 37, 11, 9 }, { ScalarType::Int16 }), Values(0, 100));
}

TEST(NonLocalMeans, HasAClassWithTheCommandsDefaults)
{
  const auto filter = itk::OpenCLNonLocalMeansImageFilter<Noisy>::New();
  EXPECT_EQ(filter->GetSearchRadius(), Noisy::SizeType::Filled(3));
  EXPECT_EQ(filter->GetNoise(), "Gaussian");
  EXPECT_EQ(filter->GetStrength(), 0.8);
  EXPECT_EQ(filter->GetSigma(), 0);
  filter->SetInput(ToImage<Noisy>(NoisyPicture()));
  filter->SetSearchRadius({ { 2, 1, 0 } });
  EXPECT_SAME(Result(filter), After(NoisyPicture(), "NonLocalMeans SearchRadius=2,1,0"));
  EXPECT_GT(filter->GetSigma(), 0);

  const auto time = filter->GetMTime();
  filter->SetSearchRadius({ { 2, 1, 0 } });
  EXPECT_EQ(filter->GetMTime(), time);
  filter->SetSigma(20);
  EXPECT_SAME(Result(filter), After(NoisyPicture(), "NonLocalMeans SearchRadius=2,1,0 Sigma=20"));
  EXPECT_ERROR(filter->SetNoise("Poisson"), "Rician");
  filter->SetStrength(-1);
  EXPECT_ERROR(filter->Update(), "Strength=-1");
}

TEST(TotalVariation, HasAClassWhoseKernelsAgree)
{
  for (const auto & context : BothContexts())
  {
    const auto filter = itk::OpenCLTotalVariationImageFilter<Noisy>::New();
    filter->SetContext(context);
    filter->SetInput(ToImage<Noisy>(NoisyPicture()));
    filter->SetWeight(30);
    EXPECT_SAME(Result(filter), After(NoisyPicture(), "TotalVariation Weight=30"), { 1e-5 });
    EXPECT_GT(filter->GetElapsedIterations(), 5U);
  }
}

TEST(Percentiles, HasAClassWithAMask)
{
  const Picture values = NoisyPicture();
  const Picture mask = Generate(Awkward({ 37, 11, 9 }), Mask(1), 2);
  std::vector<double> inside;
  for (std::size_t i = 0; i < mask.Scalars(); ++i)
  {
    mask.At(i) == 0 ? void() : inside.push_back(values.At(i).As<double>());
  }
  std::sort(inside.begin(), inside.end());
  const auto filter = itk::OpenCLPercentilesImageFilter<Noisy>::New();
  EXPECT_EQ(filter->GetPercents(), std::vector{ 50.0 });
  filter->SetInput(ToImage<Noisy>(values));
  filter->SetMaskImage(ToImage<itk::Image<unsigned char, 3>>(mask));
  filter->SetPercents({ 0, 50, 100 });
  EXPECT_SAME(Result(filter), values);
  const double median = (inside[inside.size() / 2] + inside[(inside.size() - 1) / 2]) / 2;
  EXPECT_EQ(filter->GetPercentiles(), (std::vector{ inside.front(), median, inside.back() }));
}
} // namespace
} // namespace test
