#include "Parity.h"
#include "itkOpenCLRecursiveGaussianImageFilter.h"
#include "itkOpenCLSmoothingRecursiveGaussianImageFilter.h"
#include "itkOpenCLUnsharpMaskImageFilter.h"
#include "itkVectorImage.h"

namespace test
{
namespace
{
using Shorts = itk::Image<short, 3>;
using Floats = itk::Image<float, 3>;
using Doubles = itk::Image<double, 2>;
using Smoothing = itk::OpenCLSmoothingRecursiveGaussianImageFilter<Shorts, Floats>;
using ShortSmoothing = itk::OpenCLSmoothingRecursiveGaussianImageFilter<Shorts, Shorts>;

auto Line(unsigned int axis, int order, double sigma, bool normalizes = false)
{
  return [=](auto & filter)
  {
    filter.SetDirection(axis);
    filter.SetOrder(static_cast<itk::GaussianOrderEnum>(order));
    filter.SetSigma(sigma);
    filter.SetNormalizeAcrossScale(normalizes);
  };
}

auto Sigma(double sigma)
{
  return [=](auto & filter) { filter.SetSigma(sigma); };
}

TEST(RecursiveGaussian, EqualsITKForEachOrderAndAxis)
{
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    for (int order = 0; order < 3; ++order)
    {
      ExpectParity<itk::OpenCLRecursiveGaussianImageFilter<Shorts, Floats>>(Line(axis, order, 2.5, axis == 1));
    }
  }
}

TEST(RecursiveGaussian, EqualsITKAtAnySigma)
{
  using Filter = itk::OpenCLRecursiveGaussianImageFilter<Doubles>;
  for (const double sigma : { 3000.0, 150.0, 0.05 })
  {
    const auto options = ParityOptions(Values(9000, 10000)).On({ { 70, 45 }, { 65537, 4 }, { 4, 65537 } });
    ExpectParity<Filter>(Line(0, 2, sigma), options);
    ExpectParity<Filter>(Line(1, 0, sigma), options);
  }
}

TEST(RecursiveGaussian, TakesLinesThatEndAnywhereInABlock)
{
  std::vector<std::vector<std::int64_t>> sizes;
  for (const std::int64_t block : { 16, 32, 256, 512 })
  {
    for (std::int64_t length = block - 1; length <= block + 5; ++length)
    {
      sizes.push_back({ length, 5 });
    }
  }
  ExpectParity<itk::OpenCLRecursiveGaussianImageFilter<Doubles>>(Line(0, 1, 3), ParityOptions().On(sizes));
}

TEST(RecursiveGaussian, SpoilsOnlyTheLinesThatAreNotFinite)
{
  const auto image = MakeImage<Doubles>({ 9, 9 });
  image->SetPixel({ 2, 1 }, std::nan(""));
  image->SetPixel({ 0, 4 }, HUGE_VAL);
  image->SetPixel({ 8, 7 }, -HUGE_VAL);
  const auto device = itk::OpenCLRecursiveGaussianImageFilter<Doubles>::New();
  const auto cpu = itk::RecursiveGaussianImageFilter<Doubles>::New();
  device->SetInput(image);
  cpu->SetInput(image);
  EXPECT_SAME(Result(device), Result(cpu), Tolerance::ForRealArithmetic(ScalarType::Double));
}

TEST(RecursiveGaussian, JoinsBlocksOfLongLines)
{
  // A GPU cuts these lines into blocks, and starts each block's recursions up to 512 pixels away.
  using Filter = itk::OpenCLRecursiveGaussianImageFilter<Floats>;
  const auto context = GpuLikeContext() ? GpuLikeContext() : itk::OpenCLContext::GetDefault();
  for (unsigned int axis = 0; axis < 2; ++axis)
  {
    const auto image = MakeImage<Floats>({ axis == 0 ? 1531 : 35, axis == 0 ? 35 : 1531, 2 }, Values(9000, 10000));
    image->SetPixel({ 3, 3, 0 }, NAN);
    image->SetPixel({ 34, 34, 1 }, NAN);
    const auto device = Filter::New();
    const auto cpu = Filter::CPUFilterType::New();
    device->SetContext(context);
    device->SetInput(image);
    cpu->SetInput(image);
    for (const double sigma : { 0.05, 0.4, 2.0, 9.0, 33.0 })
    {
      for (int order = 0; order < 3; ++order)
      {
        Line(axis, order, sigma)(*device);
        Line(axis, order, sigma)(*cpu);
        EXPECT_SAME(Result(device), Result(cpu), Tolerance::ForRealArithmetic(ScalarType::Float))
          << "axis " << axis << ", order " << order << ", sigma " << sigma;
      }
    }
  }
}

TEST(RecursiveGaussian, RejectsWhatITKRejects)
{
  const auto filter = itk::OpenCLRecursiveGaussianImageFilter<Doubles>::New();
  filter->SetInput(MakeImage<Doubles>({ 9, 3 }));
  filter->SetDirection(1);
  EXPECT_ERROR(filter->Update(), "3 pixels along axis 1");
  filter->SetDirection(2);
  EXPECT_ERROR(filter->Update(), "Direction");
  filter->SetDirection(0);
  filter->SetSigma(0);
  EXPECT_ERROR(filter->Update(), "Sigma");
}

TEST(SmoothingRecursiveGaussian, EqualsITK)
{
  ExpectParity<Smoothing>(Sigma(2));
  ExpectParity<Smoothing>(
    [](auto & filter)
    {
      filter.SetSigmaArray(Smoothing::SigmaArrayType(std::array{ 0.5, 40.0, 3.0 }));
      filter.NormalizeAcrossScaleOn();
      filter.InPlaceOn();
    });
  ExpectParity<ShortSmoothing>(Sigma(1.5));
}

TEST(SmoothingRecursiveGaussian, BlursEachComponent)
{
  ExpectParity<itk::OpenCLSmoothingRecursiveGaussianImageFilter<itk::VectorImage<float, 2>>>(Sigma(2));
}

TEST(SmoothingRecursiveGaussian, TruncatesConstantImagesAsITKDoes)
{
  const auto device = ShortSmoothing::New();
  const auto cpu = ShortSmoothing::CPUFilterType::New();
  for (int value = 1; value < 256; ++value)
  {
    const auto image = MakeImage<Shorts>({ 7, 5, 4 }, Values(value, value));
    device->SetInput(image);
    cpu->SetInput(image);
    EXPECT_SAME(Result(device), Result(cpu)) << value;
  }
}

TEST(SmoothingRecursiveGaussian, MeetsTheBoundWithoutDoubleOrGroups)
{
  const auto image = MakeImage<Shorts>({ 300, 40, 21 }, Values(9000, 10000));
  const auto device = Smoothing::New();
  const auto cpu = Smoothing::CPUFilterType::New();
  device->SetInput(image);
  cpu->SetInput(image);
  for (const bool actsAsGpu : { false, true })
  {
    device->SetContext(NewContext(
      [=](Capabilities & can)
      {
        actsAsGpu ? ActAsGpu(can) : void();
        can.HasDouble = false;
        can.MaximumGroupSize = 1;
      }));
    for (const double sigma : { 1.0, 100.0 })
    {
      device->SetSigma(sigma);
      cpu->SetSigma(sigma);
      EXPECT_SAME(Result(device), Result(cpu), Tolerance::ForRealArithmetic(ScalarType::Float)) << sigma;
    }
  }
}

TEST(UnsharpMask, EqualsITK)
{
  const auto strong = [](auto & filter)
  {
    filter.SetSigmas(Smoothing::SigmaArrayType(std::array{ 0.5, 2.0, 3.0 }));
    filter.SetAmount(200);
    filter.SetThreshold(12.5);
    filter.ClampOn();
  };
  ExpectParity<itk::OpenCLUnsharpMaskImageFilter<Shorts>>();
  ExpectParity<itk::OpenCLUnsharpMaskImageFilter<Shorts>>(strong);
  ExpectParity<itk::OpenCLUnsharpMaskImageFilter<Shorts, Floats>>(strong);
  ExpectParity<itk::OpenCLUnsharpMaskImageFilter<Doubles, Doubles, double>>([](auto & filter)
                                                                            { filter.SetAmount(0.3); });
}
} // namespace
} // namespace test
