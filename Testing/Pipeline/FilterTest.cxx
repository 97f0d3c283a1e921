// What every device filter inherits: regions, state, events, recovery and the CPU fallback.

#include "Chain.h"
#include "Fixture.h"
#include "itkConstantBoundaryCondition.h"
#include "itkOpenCLDiscreteGaussianImageFilter.h"
#include "itkOpenCLMedianImageFilter.h"
#include "itkOutputWindow.h"

namespace test
{
namespace
{
using Image = itk::Image<short, 3>;
using Median = itk::OpenCLMedianImageFilter<Image, Image>;
using Gaussian = itk::OpenCLDiscreteGaussianImageFilter<Image>;

const char * const EachFilter[] = { "Cast",
                                    "BinaryThreshold LowerThreshold=1",
                                    "Median",
                                    "DiscreteGaussian Variance=4 Type=float",
                                    "BinaryDilate ForegroundValue=1",
                                    "BinaryErode ForegroundValue=1",
                                    "BinaryMorphologicalClosing ForegroundValue=1",
                                    "BinaryMorphologicalOpening ForegroundValue=1",
                                    "ConnectedComponent" };

class Warnings : public itk::OutputWindow
{
public:
  using Self = Warnings;
  using Pointer = itk::SmartPointer<Self>;
  itkFactorylessNewMacro(Self);

  void DisplayText(const char * text) override { Texts.emplace_back(text); }
  std::vector<std::string> Texts;
};

TEST(Filter, ComputesAnInnerBlockOfAFullyBufferedImage)
{
  const auto image = ToImage<Image>(Generate(Awkward({ 40, 40, 40 }, { ScalarType::Int16 })));
  const Box block{ { 6, 20, 117, 0 }, { 9, 5, 3, 1 } };
  const auto cpu = Median::CPUFilterType::New();
  const auto device = Median::New();
  for (auto * filter : { cpu.GetPointer(), static_cast<Median::CPUFilterType *>(device) })
  {
    filter->SetInput(image);
    filter->SetRadius(2);
  }
  const Picture expected = Result(cpu).Cropped(block);
  device->GetOutput()->SetRequestedRegion(block.ToRegion<3>());
  const Traffic traffic;
  EXPECT_SAME(Result(device), expected);
  EXPECT_EQ(traffic().UploadedBytes, 13U * 9 * 7 * sizeof(short));
}

TEST(Filter, KeepsNoStateFromItsLastRun)
{
  for (const char * step : EachFilter)
  {
    Chain reused(Picture(Plain({ 1, 1, 1 }, { ScalarType::Int16 })), step);
    for (const std::int64_t edge : { 16, 32, 16 })
    {
      const Chain fresh(Generate(Plain({ edge, edge, edge }, { ScalarType::Int16 }), Mask(1)), step);
      reused.Last().SetInput(fresh.Input);
      EXPECT_SAME(reused.Result(), fresh.Result()) << step;
    }
  }
}

TEST(Filter, TakesImagesWithNoPixels)
{
  for (const char * step : EachFilter)
  {
    EXPECT_EQ(After(Picture(Plain({ 0, 0, 40 }, { ScalarType::Int16 })), step).Region.Size, (Extent{ 0, 0, 40, 1 }))
      << step;
  }
}

TEST(Filter, WritesIntoItsOwnInputWhenThatIsGraftedAsItsOutput)
{
  Picture nines = Generate(Plain({ 9, 9 }, { ScalarType::Int16 }), Values(9, 9));
  nines.Set(40, 0);
  Picture expected = nines;
  for (const std::size_t pixel : { 30, 31, 32, 39, 41, 48, 49, 50 })
  {
    expected.Set(pixel, 0);
  }
  for (const std::uint64_t elements : { 1000, 30 })
  {
    const auto context = NewContext([=](Capabilities & caps) { caps.MaximumElements = elements; });
    const Chain chain(nines, "BinaryErode Shape=box ForegroundValue=9 BackgroundValue=0", context);
    chain.Last().GraftOutput(chain.Input);
    EXPECT_SAME(chain.Result(), expected);
    EXPECT_EQ(chain.Last().GetOutput()->GetBufferPointer(), chain.Input->GetBufferPointer());
    EXPECT_EQ(chain.Last().GetNumberOfTiles() > 1, elements == 30);
  }
}

TEST(Filter, SaysThatAnInputHasNoPixels)
{
  const auto image = Image::New();
  image->SetRegions(Image::SizeType::Filled(4));
  const auto median = Median::New();
  median->SetInput(image);
  EXPECT_ERROR(median->Update(), "4x4x4 pixels has no memory");
}

TEST(Filter, SendsITKsEventsInOrder)
{
  const Chain chain(Generate(Plain({ 8, 8, 8 }, { ScalarType::Int16 })), "Median Median");
  std::string log;
  for (const auto & filter : chain.Filters)
  {
    filter->AddObserver(itk::StartEvent(), [&](const itk::EventObject &) { log += "start "; });
    filter->AddObserver(itk::ProgressEvent(),
                        [&, source = filter.GetPointer()](const itk::EventObject &)
                        { log += Text(source->GetProgress(), " "); });
    filter->AddObserver(itk::EndEvent(), [&](const itk::EventObject &) { log += "end "; });
  }
  chain.Result();
  EXPECT_EQ(log, "start 0 1 end start 0 1 end ");
}

TEST(Filter, RecoversFromAnExceptionAnywhereInTheChain)
{
  const Picture input = Generate(Plain({ 20, 20, 20 }, { ScalarType::Int16 }));
  const Picture expected = After(input, FiveSteps);
  for (std::size_t step = 0; step < 5; ++step)
  {
    const Chain chain(input, FiveSteps);
    const auto tag = chain.Filters[step]->AddObserver(
      itk::EndEvent(), [](const itk::EventObject &) { throw itk::OpenCLError("observer"); });
    EXPECT_ERROR(chain.Result(), "observer");
    chain.Filters[step]->RemoveObserver(tag);
    EXPECT_SAME(chain.Result(), expected);
  }
}

TEST(Filter, FallsBackToItsParentAndWarnsOnce)
{
  itk::ConstantBoundaryCondition<Image> zeros;
  const auto median = Median::New();
  median->SetInput(MakeImage<Image>({ 12, 11, 10 }));
  const auto cpu = Gaussian::CPUFilterType::New();
  const auto device = Gaussian::New();
  auto * const usual = device->GetInputBoundaryCondition();
  for (auto * filter : { cpu.GetPointer(), static_cast<Gaussian::CPUFilterType *>(device) })
  {
    filter->SetInput(median->GetOutput());
    filter->SetVariance(1);
    filter->SetInputBoundaryCondition(&zeros);
  }
  EXPECT_ERROR(device->Update(), "a boundary condition other than zero-flux Neumann. ITKCL_FALLBACK=error forbids");

  const ScopedVariable allowed("ITKCL_FALLBACK", "");
  const auto warnings = Warnings::New();
  itk::OutputWindow::SetInstance(warnings);
  itk::Object::GlobalWarningDisplayOn();
  device->Update();
  device->Modified();
  device->Update();
  itk::Object::GlobalWarningDisplayOff();
  EXPECT_SAME(Result(device), Result(cpu));
  EXPECT_FALSE(device->GetRanOnDevice());
  ASSERT_EQ(warnings->Texts.size(), 1U);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "OpenCLDiscreteGaussianImageFilter runs on the CPU", warnings->Texts[0]);

  device->SetInputBoundaryCondition(usual);
  cpu->SetInputBoundaryCondition(usual);
  EXPECT_SAME(Result(device), Result(cpu));
  EXPECT_TRUE(device->GetRanOnDevice());
}

TEST(Filter, RefusesDoublePixelsWithoutFp64)
{
  const auto context = WithoutDouble();
  const Chain chain(Generate(Plain({ 4, 4 }, { ScalarType::Double })), "Median", context);
  EXPECT_ERROR(chain.Result(), context->GetDevice().GetName() + " has no double precision (fp64)");
}

TEST(FiveSteps, MoveThePixelsOnceEachWayInUnderSixteenBytesPerVoxel)
{
  const Picture input = Generate(Plain({ 128, 128, 64 }, { ScalarType::Int16 }), Values(0, 1000));
  const auto context = NewContext();
  const Chain chain(input, FiveSteps, context);
  chain.Result();
  EXPECT_GT(chain.Last().GetResults().Integer("ObjectCount"), 0);
  const itk::OpenCLStatistics statistics = context->GetStatistics();
  EXPECT_EQ(statistics.Uploads, 1U);
  EXPECT_EQ(statistics.Downloads, 1U);
  EXPECT_LT(statistics.PeakDeviceBytes, 16 * input.Scalars());
}
} // namespace
} // namespace test
