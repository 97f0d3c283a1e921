#include "FeaturesFilters.h"

namespace test
{
namespace
{
template <typename T, unsigned int VDimension>
using Tensors = itk::Image<itk::SymmetricSecondRankTensor<T, VDimension>, VDimension>;
template <typename T, unsigned int VDimension>
using Objectness = itk::OpenCLHessianToObjectnessMeasureImageFilter<Tensors<T, VDimension>, itk::Image<T, VDimension>>;
using Measure = Objectness<double, 3>;
using MultiScale = itk::OpenCLMultiScaleHessianBasedMeasureImageFilter<Floats3, Tensors<double, 3>, Doubles3>;

Scalar Noise(double /*level*/, Random & random, ScalarType type)
{
  return Scalar(std::uniform_real_distribution(-10.0, 10.0)(random)).CastTo(type);
}

const std::string Vessels = "SigmaMinimum=1 SigmaMaximum=3 NumberOfSigmaSteps=3";

TEST(Objectness, EqualsITKForEachObjectDimension)
{
  const std::string objects = "ObjectDimension=0 | ObjectDimension=1 BrightObject=false";
  ExpectParity<Measure>(objects + "| ObjectDimension=2", Of(Noise));
  ExpectParity<Objectness<float, 2>>(objects, Of(Noise));
  ExpectParity<Objectness<double, 4>>(objects + "| ObjectDimension=2 | ObjectDimension=3", Of(Noise));
}

TEST(Objectness, FollowsEachSetter)
{
  for (const char * weights : { "Alpha=0.2 Beta=1.5 Gamma=20", "Alpha=0 Beta=0.7 Gamma=0", "Alpha=1 Beta=0 Gamma=1" })
  {
    ExpectParity<Measure>(Text(weights, " ScaleObjectnessMeasure=false"), Of(Noise));
  }
}

TEST(Objectness, KeepsItsDigitsWhereEigenvaluesCoincide)
{
  // Round tubes and blobs in all directions, then flat and diagonal matrices.
  const Twins<Measure> twins(Sample({ 50, 9, 5 }, { ScalarType::Double, 6 }, Noise));
  auto * pixels = twins.Image->GetBufferPointer();
  for (std::size_t n = 0; n < twins.Image->GetPixelContainer()->Size(); ++n)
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
  twins.ExpectSame();
}

TEST(MultiScaleHessianBasedMeasure, EqualsITK)
{
  ExpectParity<MultiScale>(Vessels);
  const auto darkPlates = [](auto & filter)
  {
    const auto measure = Measure::New();
    measure->SetObjectDimension(2);
    measure->BrightObjectOff();
    filter.SetHessianToMeasureFilter(measure);
    filter.SetSigmaStepMethodToEquispaced();
  };
  for (const unsigned int steps : { 0, 1, 3 })
  {
    ExpectParity<MultiScale>(
      std::pair(Text("SigmaMinimum=0.9 NonNegativeHessianBasedMeasure=false NumberOfSigmaSteps=", steps), darkPlates),
      Of().On({ { 21, 17, 13 } }));
  }
}

TEST(MultiScaleHessianBasedMeasure, GivesScalesAndHessians)
{
  for (const std::uint64_t budget : { 0, 400'000 })
  {
    Twins<MultiScale> twins(Generate(Awkward({ 33, 31, 29 }, { ScalarType::Float })), Vessels);
    const auto & [device, cpu] = std::tie(twins.On(WithBudget(budget)).Device, twins.Parent);
    cpu->GenerateScalesOutputOn();
    cpu->GenerateHessianOutputOn();
    cpu->Update();
    device->GenerateScalesOutputOn();
    const_cast<Floats3 *>(device->GetScalesOutput())->Update();
    EXPECT_SAME(Picture::Of(device->GetScalesOutput()), Picture::Of(cpu->GetScalesOutput()));

    device->GenerateScalesOutputOff();
    device->GenerateHessianOutputOn();
    twins.ExpectSame();
    ExpectItksResult(*device, Picture::Of(device->GetHessianOutput()), Picture::Of(cpu->GetHessianOutput()));
    EXPECT_EQ(device->GetNumberOfTiles() > 1, budget > 0);
  }
}

TEST(MultiScaleHessianBasedMeasure, MeetsTheBoundWithoutDouble)
{
  Twins<itk::OpenCLMultiScaleHessianBasedMeasureImageFilter<Floats3, Tensors<double, 3>>> twins(
    Sample({ 33, 31, 29 }, { ScalarType::Float }), Vessels);
  twins.ExpectSame();
  twins.On(WithoutDouble()).ExpectSame();
}

TEST(MultiScaleHessianBasedMeasure, FollowsItsMeasure)
{
  const auto device = Twins<MultiScale>(Sample({ 12, 11, 10 }), Vessels).Device;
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
