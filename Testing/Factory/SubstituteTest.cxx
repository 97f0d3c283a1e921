// What a program that knows only ITK's classes sees of the factory's filters.

#include "Fixture.h"
#include "itkOpenCLFilterFactory.h"

namespace test
{
namespace
{
using Image = itk::Image<float, 2>;
using Median = itk::MedianImageFilter<Image, Image>;
using Mean = itk::MeanImageFilter<Image, Image>;
using DeviceMedian = itk::OpenCLMedianImageFilter<Image, Image>;
using Factory = itk::OpenCLFilterFactory;

bool IsOurs(const itk::ProcessObject * filter)
{
  return dynamic_cast<const itk::OpenCLFilter *>(filter) != nullptr;
}

bool RanOnDevice(const itk::ProcessObject * filter)
{
  return dynamic_cast<const itk::OpenCLFilter &>(*filter).GetRanOnDevice();
}

template <typename TFilter>
typename TFilter::Pointer Filtering(const Image * input)
{
  auto filter = TFilter::New();
  filter->SetInput(input);
  return filter;
}

class Substitute : public ::testing::Test
{
protected:
  void SetUp() override
  {
    m_Median = Result(Filtering<Median>(m_Input));
    Factory::RegisterOnly<DeviceMedian, itk::OpenCLMeanImageFilter<Image, Image>>();
  }

  void TearDown() override { Factory::UnRegister(); }

  const Image::Pointer m_Input = MakeImage<Image>({ 37, 29 });
  Picture m_Median;
};

TEST_F(Substitute, CanBeUndoneByNameOrWholly)
{
  EXPECT_NE(dynamic_cast<DeviceMedian *>(Median::New().GetPointer()), nullptr);
  EXPECT_EQ(Median::New()->GetReferenceCount(), 1);
  EXPECT_FALSE(IsOurs(itk::MedianImageFilter<Image, itk::Image<double, 2>>::New()));
  const auto earlier = Filtering<Median>(m_Input);

  Factory::UnRegister({ "median" });
  EXPECT_FALSE(IsOurs(Median::New()));
  EXPECT_TRUE(IsOurs(Mean::New()));
  EXPECT_ERROR(Factory::UnRegister({ "Meen" }), "Did you mean Mean?");
  Factory::UnRegister();
  EXPECT_FALSE(IsOurs(Mean::New()));
  EXPECT_SAME(Result(earlier), m_Median);
  EXPECT_TRUE(RanOnDevice(earlier));
}

TEST_F(Substitute, AnIntermediateHasItsPixels)
{
  for (const bool isClone : { false, true })
  {
    Median::Pointer median = Median::New();
    median = isClone ? dynamic_cast<Median *>(median->CreateAnother().GetPointer()) : median.GetPointer();
    median->SetInput(m_Input);
    const Image * middle = median->GetOutput();
    Filtering<Mean>(middle)->Update();
    EXPECT_TRUE(RanOnDevice(median));
    EXPECT_EQ(middle->GetPixel({ 5, 7 }), m_Median.At(7 * 37 + 5).As<float>());
  }
}

TEST_F(Substitute, AnIntermediateThatIsReleasedStaysOnTheDevice)
{
  const auto median = Filtering<Median>(m_Input);
  const auto mean = Filtering<Mean>(median->GetOutput());
  const Picture kept = Result(mean);
  median->ReleaseDataFlagOn();
  median->Modified();
  const Traffic traffic;
  EXPECT_SAME(Result(mean), kept);
  EXPECT_EQ(traffic().Uploads, 1U);
  EXPECT_EQ(traffic().Downloads, 1U);
}

TEST_F(Substitute, WritesIntoTheOutputsOwnContainer)
{
  const auto median = Filtering<Median>(m_Input);
  const auto grafted = Image::New();
  grafted->SetRegions(m_Input->GetBufferedRegion());
  median->GraftOutput(grafted);
  median->Update();
  EXPECT_SAME(Picture::Of(grafted.GetPointer()), m_Median);

  const float * pixels = median->GetOutput()->GetBufferPointer();
  median->SetRadius(0);
  median->Update();
  EXPECT_EQ(median->GetOutput()->GetBufferPointer(), pixels);
  EXPECT_SAME(Picture::Of(grafted.GetPointer()), Picture::Of(m_Input.GetPointer()));
}

TEST_F(Substitute, HonoursAFunctorSetOnItksClass)
{
  const ScopedVariable fallback("ITKCL_FALLBACK", "warn");
  const ScopedVariable least("ITKCL_MINIMUM_PIXELS", "0");
  Factory::RegisterOnly<itk::OpenCLAddImageFilter<Image>, itk::OpenCLAbsImageFilter<Image, Image>>();
  const auto add = Filtering<itk::AddImageFilter<Image>>(m_Input);
  add->SetConstant2(3);
  add->Update();
  EXPECT_TRUE(RanOnDevice(add));
  add->SetFunctor([](float, float y) { return 2 * y; });
  EXPECT_EQ(Result(add).At(0), 6);

  const auto abs = Filtering<itk::AbsImageFilter<Image, Image>>(m_Input);
  abs->SetFunctor([](float) { return -1.0F; });
  EXPECT_EQ(Result(abs).At(0), -1);
}

TEST_F(Substitute, GivesItksResultWhereTheOpenCLClassCorrectsIt)
{
  using Derivative = itk::DerivativeImageFilter<Image, Image>;
  using Projection = itk::MaximumProjectionImageFilter<Image, Image>;
  m_Input->SetSpacing(Image::SpacingType(0.5));
  const auto second = [&]
  {
    auto filter = Filtering<Derivative>(m_Input);
    filter->SetOrder(2);
    return filter;
  };
  const Picture derivative = Result(second());
  const Picture projection = Result(Filtering<Projection>(m_Input));
  Factory::RegisterOnly<itk::OpenCLDerivativeImageFilter<Image, Image>,
                        itk::OpenCLMaximumProjectionImageFilter<Image, Image>>();
  const auto filter = second();
  EXPECT_SAME(Result(filter), derivative);
  EXPECT_FALSE(RanOnDevice(filter));
  filter->SetOrder(1);
  filter->Update();
  EXPECT_TRUE(RanOnDevice(filter));
  EXPECT_SAME(Result(Filtering<Projection>(m_Input)), projection);
}

TEST_F(Substitute, HasTheNameOfItksClass)
{
  EXPECT_STREQ(Median::New()->GetNameOfClass(), "MedianImageFilter");
}

TEST_F(Substitute, RunsInPlaceWhereItkDoes)
{
  using Gaussian = itk::RecursiveGaussianImageFilter<Image, Image>;
  Factory::RegisterOnly<itk::OpenCLRecursiveGaussianImageFilter<Image, Image>>();
  const auto gaussian = Filtering<Gaussian>(m_Input);
  const Picture expected = Result(gaussian);
  const float * pixels = m_Input->GetBufferPointer();
  gaussian->InPlaceOn();
  EXPECT_SAME(Result(gaussian), expected);
  EXPECT_EQ(gaussian->GetOutput()->GetBufferPointer(), pixels);
  EXPECT_EQ(m_Input->GetBufferedRegion().GetNumberOfPixels(), 0U);
}

TEST_F(Substitute, TheMeanOfAFlatImageIsExact)
{
  const auto flat = MakeImage<Image>({ 6, 5 }, Values(2.71, 2.71));
  EXPECT_SAME(Result(Filtering<Mean>(flat)), Picture::Of(flat.GetPointer()));
}

TEST_F(Substitute, SmallImagesRunOnTheCpuWithoutAWarning)
{
  const ScopedVariable fallback("ITKCL_FALLBACK", "warn");
  const auto median = Filtering<Median>(m_Input);
  ::testing::internal::CaptureStderr();
  itk::Object::GlobalWarningDisplayOn();
  EXPECT_SAME(Result(median), m_Median);
  itk::Object::GlobalWarningDisplayOff();
  EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
  EXPECT_FALSE(RanOnDevice(median));

  median->SetInput(MakeImage<Image>({ 512, 512 }));
  median->UpdateLargestPossibleRegion();
  EXPECT_TRUE(RanOnDevice(median));

  const ScopedVariable least("ITKCL_MINIMUM_PIXELS", "1073");
  median->SetInput(m_Input);
  median->UpdateLargestPossibleRegion();
  EXPECT_TRUE(RanOnDevice(median));
}

TEST_F(Substitute, WhatFailsOnTheDeviceRunsOnTheCpu)
{
  const auto context = Copying();
  context->SetMemoryBudget(1);
  const auto source = Source<Image>::New(Picture::Of(m_Input.GetPointer()));
  const auto median = Filtering<Median>(source->GetOutput());
  dynamic_cast<itk::OpenCLFilter &>(*median).SetContext(context);
  EXPECT_THROW(median->Update(), itk::OpenCLOutOfMemoryError);

  const ScopedVariable fallback("ITKCL_FALLBACK", "warn");
  const ScopedVariable least("ITKCL_MINIMUM_PIXELS", "0");
  ::testing::internal::CaptureStderr();
  itk::Object::GlobalWarningDisplayOn();
  EXPECT_SAME(Result(median), m_Median);
  itk::Object::GlobalWarningDisplayOff();
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "runs on the CPU", ::testing::internal::GetCapturedStderr());
  EXPECT_FALSE(RanOnDevice(median));
}

TEST_F(Substitute, WorksInsideCompositeFilters)
{
  using Smoothing = itk::SmoothingRecursiveGaussianImageFilter<Image, Image>;
  using Gaussian = itk::DiscreteGaussianImageFilter<Image, Image>;
  const Picture smooth = Result(Filtering<Smoothing>(m_Input));
  const Picture gaussian = Result(Filtering<Gaussian>(m_Input));
  Factory::RegisterOnly<itk::OpenCLRecursiveGaussianImageFilter<Image, Image>,
                        itk::OpenCLCastImageFilter<Image, Image>,
                        itk::OpenCLNeighborhoodOperatorImageFilter<Image, Image, double>>();
  const auto check = [&](const auto & composite, const Picture & expected)
  {
    EXPECT_FALSE(IsOurs(composite));
    for (int run = 0; run < 2; ++run)
    {
      const Traffic traffic;
      composite->Modified();
      EXPECT_SAME(Result(composite), expected, Tolerance::ForRealArithmetic(ScalarType::Float));
      EXPECT_GT(traffic().Launches, 1U);
    }
  };
  check(Filtering<Smoothing>(m_Input), smooth);
  check(Filtering<Gaussian>(m_Input), gaussian);
}

TEST_F(Substitute, VerboseGivesALinePerRun)
{
  const ScopedVariable verbose("ITKCL_VERBOSE", "1");
  const auto median = Filtering<Median>(m_Input);
  ::testing::internal::CaptureStderr();
  median->Update();
  median->Update();
  {
    const ScopedVariable fallback("ITKCL_FALLBACK", "warn");
    median->Modified();
    median->Update();
  }
  const std::vector<std::string> lines = Split(::testing::internal::GetCapturedStderr(), '\n');
  ASSERT_EQ(lines.size(), 3U);
  const std::string start = "itkcl: MedianImageFilter on ";
  EXPECT_EQ(lines[0].find(start + itk::OpenCLContext::GetDefault()->GetDevice().GetName() + ": "), 0U);
  EXPECT_EQ(lines[1].find(start + "the CPU: "), 0U);
  EXPECT_EQ(Words(lines[1]).back(), "ms");
}
} // namespace
} // namespace test
