#include "Parity.h"
#include "itkOpenCLBoxMeanImageFilter.h"
#include "itkOpenCLMeanImageFilter.h"
#include "itkVectorImage.h"

namespace test
{
namespace
{
template <typename TPixel, unsigned int VDimension>
using Mean = itk::OpenCLMeanImageFilter<itk::Image<TPixel, VDimension>, itk::Image<TPixel, VDimension>>;

template <typename TPixel, unsigned int VDimension>
using BoxMean = itk::OpenCLBoxMeanImageFilter<itk::Image<TPixel, VDimension>>;

using VectorMean = itk::OpenCLMeanImageFilter<itk::VectorImage<unsigned char, 2>, itk::VectorImage<unsigned char, 2>>;

template <typename... TRadius>
auto Radius(TRadius... radius)
{
  return [=](auto & filter) { filter.SetRadius(itk::Size<sizeof...(radius)>{ { itk::SizeValueType(radius)... } }); };
}

ParityOptions Identical(Content input = Values())
{
  ParityOptions options(std::move(input));
  options.Bound = Tolerance();
  return options;
}

/** The default device, with its own kernels and with a GPU's. */
std::vector<itk::OpenCLContext::Pointer> Contexts()
{
  std::vector contexts{ itk::OpenCLContext::GetDefault() };
  if (GpuLikeContext())
  {
    contexts.push_back(GpuLikeContext());
  }
  return contexts;
}

TEST(Mean, SmallBoxesEqualITK)
{
  ExpectParity<Mean<float, 3>>(Radius(2, 2, 2));
  ExpectParity<Mean<float, 3>>(Radius(0, 0, 0));
}

TEST(Mean, LargeBoxesEqualITK)
{
  ExpectParity<Mean<float, 3>>(Radius(6, 1, 2));
  ExpectParity<Mean<float, 3>>(Radius(5, 0, 0));
}

TEST(Mean, IntegersAreIdentical)
{
  ExpectParity<Mean<unsigned char, 2>>(Radius(1, 1), Identical(AnyBits()));
}

TEST(Mean, AveragesEachComponentInSmallBoxes)
{
  ExpectParity<VectorMean>(Radius(1, 2), Identical(AnyBits()));
}

TEST(Mean, AveragesEachComponentInLargeBoxes)
{
  ExpectParity<VectorMean>(Radius(5, 2), Identical(AnyBits()));
}

TEST(Mean, TakesBoxesWiderThanTheImage)
{
  ExpectParity<Mean<unsigned char, 2>>(Radius(300, 30), Identical(AnyBits()).On({ { 37, 29 }, { 7, 5 }, { 1, 9 } }));
  ExpectParity<Mean<float, 3>>(Radius(300, 9, 0), ParityOptions().On({ { 37, 5, 2 } }));
}

TEST(Mean, SumsPastThirtyTwoBits)
{
  ExpectParity<Mean<unsigned char, 2>>(Radius(1500, 1500), Identical(Values(250, 255)).On({ { 2, 1 } }));
}

TEST(Mean, TakesLongThinImages)
{
  ExpectParity<Mean<float, 3>>(Radius(5, 1, 1),
                               ParityOptions().On({ { 1, 2, 65537 }, { 2, 65537, 1 }, { 65537, 1, 2 } }));
}

TEST(Mean, KeepsEveryConstant)
{
  const auto filter = Mean<float, 3>::New();
  for (const auto & context : Contexts())
  {
    filter->SetContext(context);
    for (int value = 1; value < 256; value += 2)
    {
      const auto image = MakeImage<itk::Image<float, 3>>({ 6, 3, 2 }, Values(0, 0));
      image->FillBuffer(value == 1 ? std::ldexp(-1.F, 127) : static_cast<float>(value));
      filter->SetInput(image);
      filter->SetRadius(value % 4 == 1 ? 2 : 7);
      EXPECT_SAME(Result(filter), Picture::Of(image.GetPointer()));
    }
  }
}

TEST(Mean, ConfinesNaNAndInfinitiesToTheirBoxes)
{
  const auto image = MakeImage<itk::Image<float, 3>>({ 40, 19, 9 });
  image->SetPixel({ 1, 1, 1 }, std::numeric_limits<float>::quiet_NaN());
  image->SetPixel({ 20, 9, 4 }, std::numeric_limits<float>::infinity());
  image->SetPixel({ 23, 9, 8 }, -std::numeric_limits<float>::infinity());
  const auto device = Mean<float, 3>::New();
  const auto cpu = Mean<float, 3>::CPUFilterType::New();
  device->SetInput(image);
  cpu->SetInput(image);
  for (const auto & context : Contexts())
  {
    device->SetContext(context);
    for (const int radius : { 2, 6 })
    {
      Radius(radius, 2, 2)(*device);
      Radius(radius, 2, 2)(*cpu);
      EXPECT_SAME(Result(device), Result(cpu), Tolerance::ForRealArithmetic(ScalarType::Float));
    }
  }
}

TEST(BoxMean, SmallBoxesEqualITK)
{
  ExpectParity<BoxMean<float, 3>>(Radius(1, 2, 1));
}

TEST(BoxMean, LargeBoxesEqualITK)
{
  ExpectParity<BoxMean<float, 3>>(Radius(7, 2, 3));
  ExpectParity<BoxMean<float, 3>>(Radius(300, 300, 300), ParityOptions().On({ { 128, 128, 1 }, { 7, 5, 3 } }));
}

TEST(BoxMean, IntegersAreIdentical)
{
  ExpectParity<BoxMean<short, 4>>(Radius(2, 1, 0, 1), Identical(AnyBits()));
}

TEST(BoxMean, IntegersAreIdenticalOnTheLeastDevice)
{
  const auto image = MakeImage<itk::Image<short, 4>>({ 200, 190, 2, 1 }, Values(30000, 32767));
  const auto device = BoxMean<short, 4>::New();
  const auto cpu = BoxMean<short, 4>::CPUFilterType::New();
  device->SetContext(NewContext(
    [](Capabilities & can)
    {
      can.IsCpu = can.HasDouble = false;
      can.MaximumGroupSize = 1;
    }));
  device->SetInput(image);
  cpu->SetInput(image);
  Radius(100, 100, 1, 0)(*device);
  Radius(100, 100, 1, 0)(*cpu);
  EXPECT_SAME(Result(device), Result(cpu));
}
} // namespace
} // namespace test
