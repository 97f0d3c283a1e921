#include "Parity.h"
#include "itkOpenCLMultiScaleHessianBasedMeasureImageFilter.h"

namespace test
{
namespace
{
template <typename T, unsigned int VDimension>
using Tensors = itk::Image<itk::SymmetricSecondRankTensor<T, VDimension>, VDimension>;

template <typename T, unsigned int VDimension>
using Objectness = itk::OpenCLHessianToObjectnessMeasureImageFilter<Tensors<T, VDimension>, itk::Image<T, VDimension>>;

using Floats = itk::Image<float, 3>;
using Doubles = itk::Image<double, 3>;
using Measure = Objectness<double, 3>;
using MultiScale = itk::OpenCLMultiScaleHessianBasedMeasureImageFilter<Floats, Tensors<double, 3>, Doubles>;

Scalar Noise(double /*level*/, Random & random, ScalarType type)
{
  return Scalar(std::uniform_real_distribution(-10.0, 10.0)(random)).CastTo(type);
}

template <typename T, unsigned int VDimension>
void ExpectParityForEachObject()
{
  for (unsigned int object = 0; object < VDimension; ++object)
  {
    ExpectParity<Objectness<T, VDimension>>(
      [=](auto & filter)
      {
        filter.SetObjectDimension(object);
        filter.SetBrightObject(object != 1);
      },
      ParityOptions(Noise));
  }
}

TEST(Objectness, EqualsITKForEachObjectDimension)
{
  ExpectParityForEachObject<double, 3>();
  ExpectParityForEachObject<float, 2>();
  ExpectParityForEachObject<double, 4>();
}

TEST(Objectness, FollowsEachSetter)
{
  for (const auto & weights : { std::array{ 0.2, 1.5, 20.0 }, { 0.0, 0.7, 0.0 }, { 1.0, 0.0, 1.0 } })
  {
    ExpectParity<Measure>(
      [&](auto & filter)
      {
        filter.SetAlpha(weights[0]);
        filter.SetBeta(weights[1]);
        filter.SetGamma(weights[2]);
        filter.ScaleObjectnessMeasureOff();
      },
      ParityOptions(Noise));
  }
}

TEST(Objectness, KeepsItsDigitsWhereEigenvaluesCoincide)
{
  // Round tubes and blobs in all directions, then flat and diagonal matrices.
  const auto image = MakeImage<Tensors<double, 3>>({ 50, 9, 5 }, Noise);
  auto * pixels = image->GetBufferPointer();
  for (std::size_t n = 0; n < image->GetPixelContainer()->Size(); ++n)
  {
    itk::Vector<double, 3> axis(pixels[n].GetDataPointer());
    axis.Normalize();
    const double along = n % 2 == 0 ? 6 : std::pow(10.0, -static_cast<double>(n % 18));
    for (unsigned int i = 0; i < 9; ++i)
    {
      pixels[n](i / 3, i % 3) = along * axis[i / 3] * axis[i % 3] - (i % 4 == 0 ? 7 : 0);
    }
  }
  pixels[0].Fill(0);
  pixels[1].Fill(0);
  pixels[1](2, 2) = -5;
  const auto device = Measure::New();
  const auto cpu = Measure::CPUFilterType::New();
  device->SetInput(image);
  cpu->SetInput(image);
  EXPECT_SAME(Result(device), Result(cpu), Tolerance::ForRealArithmetic(ScalarType::Double));
}

TEST(MultiScaleHessianBasedMeasure, EqualsITK)
{
  ExpectParity<MultiScale>(
    [](auto & filter)
    {
      filter.SetHessianToMeasureFilter(Measure::CPUFilterType::New());
      filter.SetSigmaMinimum(1);
      filter.SetSigmaMaximum(4);
      filter.SetNumberOfSigmaSteps(3);
    });
  for (const unsigned int steps : { 0, 1, 3 })
  {
    ExpectParity<MultiScale>(
      [=](auto & filter)
      {
        const auto measure = Measure::New();
        measure->SetObjectDimension(2);
        measure->BrightObjectOff();
        filter.SetHessianToMeasureFilter(measure);
        filter.SetSigmaMinimum(0.9);
        filter.SetNumberOfSigmaSteps(steps);
        filter.SetSigmaStepMethodToEquispaced();
        filter.NonNegativeHessianBasedMeasureOff();
      },
      ParityOptions().On({ { 21, 17, 13 } }));
  }
}

template <typename TFilter>
typename TFilter::Pointer Vesselness(const Floats * image)
{
  const auto filter = TFilter::New();
  filter->SetInput(image);
  filter->SetHessianToMeasureFilter(
    itk::HessianToObjectnessMeasureImageFilter<Tensors<double, 3>, typename TFilter::OutputImageType>::New());
  filter->SetSigmaMinimum(1);
  filter->SetSigmaMaximum(3);
  filter->SetNumberOfSigmaSteps(3);
  return filter;
}

TEST(MultiScaleHessianBasedMeasure, GivesScalesAndHessians)
{
  const auto image = ToImage<Floats>(Generate(Awkward({ 33, 31, 29 }, FormatOf<Floats>())));
  const auto cpu = Vesselness<MultiScale::CPUFilterType>(image);
  cpu->GenerateScalesOutputOn();
  cpu->GenerateHessianOutputOn();
  const Picture expected = Result(cpu);
  const Tolerance tolerance = Tolerance::ForRealArithmetic(ScalarType::Double);
  for (const std::uint64_t budget : { 0, 400'000 })
  {
    const auto context = itk::OpenCLContext::GetDefault();
    context->SetMemoryBudget(budget);
    const std::shared_ptr<void> restore(nullptr, [&](void *) { context->SetMemoryBudget(0); });
    const auto device = Vesselness<MultiScale>(image);
    device->GenerateScalesOutputOn();
    const_cast<Floats *>(device->GetScalesOutput())->Update();
    EXPECT_SAME(Picture::Of(device->GetScalesOutput()), Picture::Of(cpu->GetScalesOutput()));
    device->GenerateScalesOutputOff();
    device->GenerateHessianOutputOn();
    EXPECT_SAME(Result(device), expected, tolerance);
    EXPECT_SAME(Picture::Of(device->GetHessianOutput()), Picture::Of(cpu->GetHessianOutput()), tolerance);
    EXPECT_EQ(device->GetNumberOfTiles() > 1, budget > 0);
  }
}

TEST(MultiScaleHessianBasedMeasure, MeetsTheBoundWithoutDouble)
{
  using Filter = itk::OpenCLMultiScaleHessianBasedMeasureImageFilter<Floats, Tensors<double, 3>>;
  const auto image = MakeImage<Floats>({ 33, 31, 29 });
  const Picture expected = Result(Vesselness<Filter::CPUFilterType>(image));
  EXPECT_SAME(Result(Vesselness<Filter>(image)), expected, Tolerance::ForRealArithmetic(ScalarType::Float));
  const auto device = Vesselness<Filter>(image);
  device->SetContext(NewContext([](Capabilities & can) { can.HasDouble = false; }));
  EXPECT_SAME(Result(device), expected, Tolerance::ForRealArithmetic(ScalarType::Float));
}

TEST(MultiScaleHessianBasedMeasure, FollowsItsMeasure)
{
  const auto device = Vesselness<MultiScale>(MakeImage<Floats>({ 12, 11, 10 }));
  const Picture bright = Result(device);
  static_cast<Measure::CPUFilterType *>(device->GetModifiableHessianToMeasureFilter())->BrightObjectOff();
  EXPECT_NE(Difference(Result(device), bright), "");

  struct Own : Measure::CPUFilterType
  {
    using Self = Own;
    using Pointer = itk::SmartPointer<Own>;
    itkFactorylessNewMacro(Self);
  };
  device->SetHessianToMeasureFilter(Own::New());
  EXPECT_ERROR(device->Update(), "no device path for a measure");
  device->SetHessianToMeasureFilter(nullptr);
  EXPECT_ERROR(device->Update(), "SetHessianToMeasureFilter");
}
} // namespace
} // namespace test
