// What OpenCL leaves to the driver, though the common ones are generous.

#include "Chain.h"
#include "Entries.h"
#include "FaultyDriver.h"
#include "Fixture.h"
#include "itkOpenCLMeasure.h"
#include "itkOpenCLRegistration.h"
#include "itkTransform.h"

#include <cmath>

namespace test
{
namespace
{
/** A GPU that has yet to learn of its kernels' limit. */
itk::OpenCLContext::Pointer UnawareGpu()
{
  return NewContext(ActAsGpu);
}

TEST(KernelsThatTakeSmallerGroupsThanTheDevice, RunEveryFilter)
{
  const Picture input = Generate(Plain({ 21, 18, 11 }, { ScalarType::Int16 }), Entry::Input());
  const std::vector<std::string> entries = Entry::All();
  // Each size has kernels of its own to compile, so the short run takes a few of the entries.
  for (std::size_t i = 0; i < entries.size(); i += IsFullRun() ? 1 : 25)
  {
    SCOPED_TRACE(entries[i]);
    const Picture usual = After(input, entries[i], UnawareGpu());
    const FaultyDriver driver;
    driver.LimitGroups(64);
    const Tolerance rounding =
      IsReal(usual.Info.Pixel.Type) ? Tolerance::ForRealArithmetic(ScalarType::Float) : Tolerance();
    EXPECT_EQ(ErrorOf([&] { EXPECT_SAME(After(input, entries[i], UnawareGpu()), usual, rounding); }), "no exception");
  }
}

TEST(KernelsThatTakeSmallerGroupsThanTheDevice, MeasureAndRegister)
{
  const FaultyDriver driver;
  driver.LimitGroups(100);
  const AnyImage::Pointer labels = Chain(Generate(Plain({ 19, 17 }), Values(0, 5)), "").Input;
  const itk::OpenCLTable table = itk::OpenCLMeasure(labels, { labels, {}, {}, {}, UnawareGpu(), {} });
  for (std::size_t row = 0; row < 4; ++row)
  {
    EXPECT_EQ(table.Find("mean")[row].As<double>(), static_cast<double>(row + 1));
  }

  const Picture noise = Generate(Plain({ 40, 36 }, { ScalarType::Float }), Values(0, 1000));
  const AnyImage::Pointer image = Chain(After(noise, "DiscreteGaussian Variance=9"), "").Input;
  const auto found = [&](itk::OpenCLContext * context)
  {
    RegistrationOptions options;
    options.Stages = { "translation" };
    options.Initialization = "moments";
    options.Context = context;
    return Register(*image, *image, options).Transform;
  };
  using Transform = itk::Transform<double, 2, 2>;
  const auto transform = found(UnawareGpu());
  EXPECT_LT(dynamic_cast<const Transform &>(*transform).TransformPoint({}).GetVectorFromOrigin().GetNorm(), 0.1);
}

TEST(KernelsThatTakeSmallerGroupsThanTheDevice, AreRefusedByNameIfTheUserRequiresMore)
{
  const FaultyDriver driver;
  driver.LimitGroups(64);
  const auto context = NewContext();
  const char * source = "kernel void idle() {}";
  EXPECT_ERROR(context->CreateKernel(source, "idle", {}, itk::OpenCLWorkGroupSize<128>()), "allows it 64");
  EXPECT_EQ(ErrorOf([&] { context->CreateKernel(source, "idle")(1024); }), "no exception");
}

TEST(BuffersOfHostMemory, NeverOverlap)
{
  const FaultyDriver driver;
  const Picture input = Generate(Plain({ 32, 32, 40 }, { ScalarType::Int16 }), Entry::Input());
  const std::string steps = "Median Add Input2=@input";
  const Picture expected = After(input, steps, Copying());
  const auto context = NewContext([](Capabilities & caps) { caps.SharesHostMemory = true; });
  context->SetMemoryBudget(100000);
  EXPECT_SAME(After(input, steps, context), expected);

  const Queue queue(*context);
  Block block;
  block.Count[0] = 4096;
  const auto memory = AllocatePageable(8192);
  const itk::OpenCLBuffer first = queue.Upload(memory.get(), block);
  block.Offset = 2048;
  EXPECT_FALSE(Queue::IsBorrowed(queue.Upload(memory.get(), block)));
  block.Offset = 4096;
  EXPECT_TRUE(Queue::IsBorrowed(queue.Upload(memory.get(), block)));
  EXPECT_GT(driver.HostBuffers(), 4);
  EXPECT_EQ(driver.Overlaps(), 0);
}

TEST(OurHostMemory, StartsAPage)
{
  const auto offset = [](const void * memory) { return reinterpret_cast<std::uintptr_t>(memory) % 4096; };
  for (const std::int64_t length : { 1, 300, 700 })
  {
    EXPECT_EQ(offset(Queue(*NewContext()).AllocateHost(length * length).get()), 0U);
    EXPECT_EQ(offset(AnyImage::Allocated(Plain({ length, length }))->GetBufferPointer()), 0U);
  }
}

TEST(WithoutExactDivision, FloatsAreStillRoundedCorrectly)
{
  const auto context = NewContext([](Capabilities & caps) { caps.HasExactDivision = false; });
  const Picture input = Generate(Plain({ 300, 200 }, { ScalarType::Float }), AnyBits());
  for (const float divisor : { 3.0F, -0.1F, 1.9999999F, 7e20F })
  {
    const Picture result = After(input, Text("Divide Constant=", Scalar(double{ divisor }).ToString()), context);
    for (std::size_t i = 0; i < input.Scalars(); ++i)
    {
      const auto dividend = input.At(i).As<float>();
      if (std::isnormal(dividend) && std::isnormal(dividend / divisor))
      {
        ASSERT_EQ(result.At(i).As<float>(), dividend / divisor) << dividend << " / " << divisor;
      }
    }
  }
}

TEST(WithoutDenormals, ZeroStaysOnItsSideOfATinyThreshold)
{
  const auto context = NewContext([](Capabilities & caps) { caps.HasDenormals = false; });
  const Picture input = After(Generate(Plain({ 9, 8 }, { ScalarType::Int16 }), Values(-2, 2)), "Cast Type=float");
  EXPECT_SAME(After(input, "BinaryThreshold LowerThreshold=1e-44", context),
              After(input, "BinaryThreshold LowerThreshold=0.5"));
  EXPECT_SAME(After(input, "BinaryThreshold UpperThreshold=-1e-44", context),
              After(input, "BinaryThreshold UpperThreshold=-0.5"));
  EXPECT_SAME(After(input, "OtsuThreshold", context), After(input, "OtsuThreshold"));
}
} // namespace
} // namespace test
