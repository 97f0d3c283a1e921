#include "Fixture.h"
#include "SynSetup.h"
#include "itkImageMaskSpatialObject.h"
#include "itkMeanSquaresImageToImageMetricv4.h"
#include "itkOpenCLSyNImageRegistrationMethod.h"
#include "itkTranslationTransform.h"

namespace test
{
namespace
{
using Slice = itk::Image<float, 2>;
using DeviceSyn = itk::OpenCLSyNImageRegistrationMethod<Slice, Slice>;
using ItkSyn = DeviceSyn::Superclass;
using SynChange = std::function<void(ItkSyn &)>;

/** A picture on an oblique grid of unequal spacing, and a copy whose rows are shifted by up to three pixels. */
class SyN : public testing::Test
{
protected:
  SyN()
  {
    Info.Largest.Index = {};
    const Picture fixed = HasRealImages() ? ReadRealImage("slices_2d/RatLungSlice1.mha") : Generate(Info);
    Info = fixed.Info;
    Picture moving = fixed;
    const auto width = static_cast<std::size_t>(Info.Largest.Size[0]);
    for (std::size_t i = 0; i + 4 < fixed.Scalars(); ++i)
    {
      const std::size_t row = i / width;
      moving.Set(i, fixed.At(i + static_cast<std::size_t>(2 + 2 * std::sin(0.1 * static_cast<double>(row)))));
    }
    Fixed = ToImage<Slice>(fixed);
    Moving = ToImage<Slice>(moving);
  }

  /** The mean length in pixels of one field, and of its difference from another. */
  void ExpectNear(const ItkSyn::DisplacementFieldType & ours,
                  const ItkSyn::DisplacementFieldType & theirs,
                  double bound) const
  {
    ASSERT_EQ(ours.GetBufferedRegion(), theirs.GetBufferedRegion());
    EXPECT_EQ(ours.GetOrigin(), theirs.GetOrigin());
    const std::size_t count = theirs.GetBufferedRegion().GetNumberOfPixels();
    double length = 0;
    double error = 0;
    for (std::size_t i = 0; i < count; ++i)
    {
      length += theirs.GetBufferPointer()[i].GetNorm() / Info.Spacing[0] / static_cast<double>(count);
      error += (ours.GetBufferPointer()[i] - theirs.GetBufferPointer()[i]).GetNorm() / Info.Spacing[0] /
               static_cast<double>(count);
    }
    EXPECT_GT(length, 3 * bound);
    EXPECT_LT(error, bound);
  }

  void ExpectParity(const char * name,
                    const SynChange & change,
                    itk::OpenCLContext * context = nullptr,
                    double bound = 0.01) const
  {
    SCOPED_TRACE(name);
    const auto ours = DeviceSyn::New();
    ours->SetContext(context);
    const std::array<ItkSyn::Pointer, 2> methods{ ours.GetPointer(), ItkSyn::New() };
    std::array<std::vector<double>, 2> logs;
    for (std::size_t i = 0; i < 2; ++i)
    {
      ItkSyn & method = *methods[i];
      SetUpSyn<ItkSyn, Slice>(method, Fixed, Moving, { 6, 4 });
      change(method);

      method.AddObserver(itk::IterationEvent(),
                         [&, i](const itk::EventObject &)
                         {
                           logs[i].push_back(
                             static_cast<double>(100 * method.GetCurrentLevel() + method.GetCurrentIteration()));
                           // ITK's Mattes metric adds a stale marginal to its value when a new domain changes the
                           // number of work units.
                           const bool isNew = method.GetCurrentLevel() > 0 && method.GetCurrentIteration() == 1;
                           logs[i].push_back(isNew ? 0 : method.GetCurrentMetricValue());
                         });
      method.Update();
    }
    EXPECT_TRUE(ours->GetRanOnDevice());
    ASSERT_EQ(logs[0].size(), logs[1].size());
    for (std::size_t i = 0; i < logs[0].size(); ++i)
    {
      EXPECT_NEAR(logs[0][i], logs[1][i], i % 2 == 0 ? 0 : bound * std::abs(logs[1][i])) << i;
    }
    using Getter = ItkSyn::OutputTransformType * (ItkSyn::*)();
    for (const Getter getter :
         std::array<Getter, 2>{ &ItkSyn::GetModifiableTransform, &ItkSyn::GetModifiableMovingToMiddleTransform })
    {
      const auto & a = *(*methods[0].*getter)();
      const auto & b = *(*methods[1].*getter)();
      this->ExpectNear(*a.GetDisplacementField(), *b.GetDisplacementField(), bound);
      this->ExpectNear(*a.GetInverseDisplacementField(), *b.GetInverseDisplacementField(), bound);
    }
  }

  static void Correlate(ItkSyn & method)
  {
    method.SetMetric(itk::ANTSNeighborhoodCorrelationImageToImageMetricv4<Slice, Slice>::New());
  }

  ImageInfo Info = Awkward({ 61, 52 }, { ScalarType::Float });
  Slice::Pointer Fixed;
  Slice::Pointer Moving;
};

TEST_F(SyN, FollowsItkWithEachMetric)
{
  ExpectParity("Mattes", [](ItkSyn &) {});
  ExpectParity("mean squares",
               [](ItkSyn & m) { m.SetMetric(itk::MeanSquaresImageToImageMetricv4<Slice, Slice>::New()); });
  for (const auto & context : BothContexts())
  {
    ExpectParity("neighbourhoods", Correlate, context);
  }
  ExpectParity("no doubles", Correlate, NewContext([](Capabilities & caps) { caps.HasDouble = false; }), 0.05);
}

TEST_F(SyN, FollowsItksSettings)
{
  const auto shift = itk::TranslationTransform<double, 2>::New();
  shift->SetOffset(itk::Vector<double, 2>(0.83));
  const auto mask = itk::ImageMaskSpatialObject<2>::New();
  mask->SetImage(ToImage<itk::Image<unsigned char, 2>>(Generate(Info, Mask(1, 0.3), 4)));
  mask->Update();
  for (const bool resamples : { true, false })
  {
    ExpectParity(resamples ? "resampled" : "not resampled",
                 [&](ItkSyn & m)
                 {
                   Correlate(m);
                   m.SetDownsampleImagesForMetricDerivatives(resamples);
                   m.SetAverageMidPointGradients(resamples);
                   m.SetMovingInitialTransform(shift);
                   m.SetLearningRate(0.4);
                   m.SetGaussianSmoothingVarianceForTheTotalField(resamples ? 0.2 : 0);
                   // With one mask alone, ITK also uses a copy from the iteration before.
                   auto * metric = static_cast<ItkSyn::ImageMetricType *>(m.GetModifiableMetric());
                   metric->SetFixedImageMask(mask);
                   metric->SetMovingImageMask(mask);
                 });
  }
  ExpectParity("one axis, converging",
               [](ItkSyn & m)
               {
                 Correlate(m);
                 ItkSyn::OptimizerWeightsType weights(2);
                 weights[0] = 1;
                 weights[1] = 0;
                 m.SetOptimizerWeights(weights);
                 m.SetConvergenceWindowSize(4);
                 m.SetConvergenceThreshold(10);
                 m.SmoothingSigmasAreSpecifiedInPhysicalUnitsOff();
               });
}

TEST_F(SyN, ContinuesFromSavedHalves)
{
  const auto first = DeviceSyn::New();
  SetUpSyn<ItkSyn, Slice>(*first, Fixed, Moving, { 3 });
  const Traffic traffic;
  first->Update();
  EXPECT_EQ(traffic().Uploads, 2);
  EXPECT_EQ(traffic().Downloads, 2);
  ExpectParity("restored",
               [&](ItkSyn & m)
               {
                 const auto copyOf = [](ItkSyn::OutputTransformType * half)
                 {
                   auto copy = ItkSyn::OutputTransformType::New();
                   copy->SetDisplacementField(half->GetModifiableDisplacementField());
                   copy->SetInverseDisplacementField(half->GetModifiableInverseDisplacementField());
                   return copy;
                 };
                 m.SetFixedToMiddleTransform(copyOf(first->GetModifiableFixedToMiddleTransform()));
                 m.SetMovingToMiddleTransform(copyOf(first->GetModifiableMovingToMiddleTransform()));
               });
}

TEST_F(SyN, LeavesSamplingToItk)
{
  const auto method = DeviceSyn::New();
  SetUpSyn<ItkSyn, Slice>(*method, Fixed, Moving, { 1 });
  method->SetMetricSamplingStrategy(ItkSyn::MetricSamplingStrategyEnum::REGULAR);
  EXPECT_ERROR(method->Update(), "sampling");
  const ScopedVariable allowed("ITKCL_FALLBACK", "warn");
  method->Update();
  EXPECT_FALSE(method->GetRanOnDevice());
  EXPECT_NE(method->GetTransform()->GetInverseDisplacementField(), nullptr);
}
} // namespace
} // namespace test
