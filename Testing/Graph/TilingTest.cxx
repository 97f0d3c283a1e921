// Work past the memory budget gives the very pixels of one piece.

#include "Chain.h"
#include "Fixture.h"
#include "itkOpenCLEvaluator.h"

#include <condition_variable>
#include <thread>

namespace test
{
namespace
{
const Picture & Volume()
{
  static const Picture volume = Generate(Awkward({ 48, 44, 40 }, { ScalarType::Int16 }), Values(0, 1000));
  return volume;
}

/** The default device, with the transfers and the overlapping lanes of a discrete one. */
itk::OpenCLContext::Pointer CopyingContext(std::uint64_t budget = 0)
{
  auto context = Copying();
  context->SetMemoryBudget(budget);
  return context;
}

TEST(Tiling, PullsEachTileThroughTheWholeChain)
{
  const char * const steps = "Median DiscreteGaussian Variance=1 Type=float BinaryThreshold LowerThreshold=500";
  const auto context = NewContext();
  context->SetMemoryBudget(400000);
  const Chain chain(Volume(), steps, context);
  EXPECT_SAME(chain.Result(), After(Volume(), steps));
  EXPECT_GT(chain.Last().GetNumberOfTiles(), 2U);
  EXPECT_EQ(context->GetStatistics().Uploads, chain.Last().GetNumberOfTiles());
  EXPECT_EQ(context->GetStatistics().DownloadedBytes, Volume().Scalars());
  EXPECT_SAME(Picture::Of(chain.Filters[0]->GetOutput()), After(Volume(), "Median"));
}

TEST(Tiling, OverlapsTheTransfersOfOnePieceInBands)
{
  for (const std::vector<std::int64_t> & size : { std::vector<std::int64_t>{ 2111, 2003 }, { 167, 131, 197 } })
  {
    const Picture input = Generate(Awkward(size, { ScalarType::Int16 }), Values(0, 1000));
    const char * const steps = "Mean Radius=1 Type=float";
    const auto context = CopyingContext();
    const Chain chain(input, steps, context);
    const Traffic whole(context);
    const Picture expected = chain.Result();
    const std::uint64_t launches = whole().Launches;

    // The output's memory is pinned once its size has come back.
    chain.Last().Modified();
    const Traffic bands(context);
    EXPECT_SAME(chain.Result(), expected);
    EXPECT_GT(bands().Launches, launches);
    EXPECT_EQ(bands().Uploads, 1U);
    EXPECT_EQ(bands().Downloads, 1U);
    EXPECT_EQ(bands().DownloadedBytes, expected.Bytes.size());
  }
}

TEST(Tiling, AFormulaGivesTheSamePixelsThroughATable)
{
  for (const ScalarType type : { ScalarType::Int8, ScalarType::UInt8, ScalarType::Int16, ScalarType::UInt16 })
  {
    const Picture input = Generate(Plain({ 1451, 1449 }, { type }),
                                   Values(Scalar::Lowest(type).As<double>(), Scalar::Highest(type).As<double>()));
    const char * const steps = "Sigmoid Alpha=3000 Type=int16 Add Constant=-7";
    const auto context =
      NewContext([=](Capabilities & caps) { caps.IsCpu = caps.IsCpu && IsSigned(type), caps.HasSlowDouble = false; });
    const Picture result = After(input, steps, context);
    EXPECT_EQ(context->GetStatistics().Launches, 2U);

    // Single rows are too short for a table.
    const Traffic rows(context);
    EXPECT_SAME(result, Chain(input, steps, context).Result(1449));
    EXPECT_EQ(rows().Launches, 1449U);
  }
}

TEST(Tiling, SplitsSeveralAxesWhenASliceIsTooLarge)
{
  const Picture input = Generate(Plain({ 150, 140, 3 }, { ScalarType::Int16 }), Values(0, 1000));
  const auto context = CopyingContext(20000);
  EXPECT_SAME(After(input, FiveSteps, context), After(input, FiveSteps));
  EXPECT_LE(context->GetStatistics().PeakDeviceBytes, 20000U);
}

TEST(Tiling, FindsRoomForATileOnTheSeamsOfAShift)
{
  const Picture input = Generate(Awkward({ 178, 195 }, { ScalarType::Int16 }), Values(0, 100));
  const char * const steps = "YenThreshold Cast Type=int16 FFTShift Cast Type=int16 BinaryThreshold LowerThreshold=50 "
                             "InsideValue=1 BinaryGrindPeak ForegroundValue=1 Resample OutputSpacing=0.9,1.4";
  EXPECT_SAME(Chain(input, steps, CopyingContext(127000)).Result(4), After(input, steps));
}

TEST(Tiling, RespectsTheLargestBufferAndTheIndexRange)
{
  const Picture expected = After(Volume(), FiveSteps);
  for (const auto limit : { &Capabilities::MaximumAllocation, &Capabilities::MaximumElements })
  {
    const Chain chain(Volume(), FiveSteps, NewContext([=](Capabilities & caps) { caps.*limit = 60000; }));
    EXPECT_SAME(chain.Result(), expected);
    EXPECT_GT(chain.Last().GetNumberOfTiles(), 1U);
  }
}

TEST(Tiling, LabelsMorePixelsThanAnIntCounts)
{
  if (!IsFullRun())
  {
    GTEST_SKIP() << "It takes 5 GB and needs ITKCL_TEST_FULL.";
  }
  const auto image = AnyImage::Allocated(Plain({ 1300, 1300, 1300 }));
  const std::size_t last = image->GetBufferedRegion().GetNumberOfPixels() - 1;
  std::fill_n(image->GetBufferPointer(), last + 1, 0);
  for (std::size_t i = 0; i < 8; ++i)
  {
    const std::size_t offset = i % 2 + 1300 * (i / 2 % 2 + 1300 * (i / 4));
    image->GetBufferPointer()[offset] = image->GetBufferPointer()[last - offset] = 1;
  }
  const auto filter = OperationFilter::New(ParseSteps({ "ConnectedComponent", "Type=uint8" }).front());
  filter->SetInput(image);
  filter->Update();
  const unsigned char * labels = filter->GetOutput()->GetBufferPointer();
  EXPECT_EQ(filter->GetResults().Integer("ObjectCount"), 2);
  EXPECT_EQ(std::pair(+labels[0], +labels[last]), std::pair(1, 2));
  EXPECT_EQ(static_cast<std::size_t>(std::count(labels, labels + last + 1, 0)), last + 1 - 16);
}

TEST(Tiling, SaysWhatTheSmallestTileNeeds)
{
  const auto context = CopyingContext(1000);
  const Chain chain(Volume(), "Median Radius=5", context);
  // It holds one window, and a workspace that depends on the device.
  const std::string error = ErrorOf([&] { chain.Result(); });
  int bytes = 0;
  char end = 0;
  EXPECT_EQ(std::sscanf(error.c_str(),
                        "Median does not fit on the device: its smallest tile needs %d bytes, but 1000 are allowed%c",
                        &bytes,
                        &end),
            2)
    << error;
  EXPECT_TRUE(bytes >= 11 * 11 * 11 * 2 && bytes < 32768) << error;
  context->SetMemoryBudget(0);
  EXPECT_SAME(chain.Result(), After(Volume(), "Median Radius=5"));
}

TEST(Tiling, IdleAndKeptBuffersGiveWayFirst)
{
  const auto context = CopyingContext(4 * Volume().Bytes.size());
  const Chain earlier(Volume(), "Median Median Median", context);
  earlier.Result();
  const Chain later(Volume(), "Median", context);
  later.Result();
  EXPECT_EQ(later.Last().GetNumberOfTiles(), 1U);
  EXPECT_LE(context->GetStatistics().PeakDeviceBytes, context->GetMemoryBudget());
  EXPECT_SAME(Picture::Of(earlier.Filters[0]->GetOutput()), later.Result());
}

TEST(Tiling, TakesItsBudgetFromTheEnvironment)
{
  {
    const ScopedVariable budget("ITKCL_MEMORY", "1.5M");
    EXPECT_EQ(NewContext()->GetMemoryBudget(), 3U << 19);
  }
  EXPECT_LT(NewContext()->GetMemoryBudget(), NewContext()->GetDevice().GetGlobalMemorySize());
  const ScopedVariable budget("ITKCL_MEMORY", "lots");
  EXPECT_ERROR(NewContext(), "ITKCL_MEMORY: \"lots\" is not a size");
}

TEST(Tiling, ProgressRisesSteadilyOnTheCallersThread)
{
  const Chain chain(Volume(), FiveSteps, CopyingContext(300000));
  std::vector<float> progress;
  chain.Last().AddObserver(itk::ProgressEvent(),
                           [&, caller = std::this_thread::get_id()](const itk::EventObject &)
                           {
                             EXPECT_EQ(std::this_thread::get_id(), caller);
                             progress.push_back(chain.Last().GetProgress());
                           });
  chain.Result();
  EXPECT_GT(progress.size(), 2 * chain.Last().GetNumberOfTiles());
  EXPECT_EQ(std::pair(progress.front(), progress.back()), std::pair(0.0F, 1.0F));
  EXPECT_EQ(
    std::adjacent_find(progress.begin(), progress.end(), [](float a, float b) { return b < a || b > a + 0.3F; }),
    progress.end());
}

TEST(Tiling, AnAbortStartsNoMoreTilesAndLeavesThePipelineReusable)
{
  for (const auto & context : { NewContext(), CopyingContext() })
  {
    context->SetMemoryBudget(60000);
    const Chain chain(Volume(), "Median Cast", context);
    int reports = 0;
    int aborts = 0;
    chain.Last().AddObserver(itk::ProgressEvent(),
                             [&](const itk::EventObject &)
                             { ++reports == 3 ? chain.Last().AbortGenerateDataOn() : void(); });
    chain.Last().AddObserver(itk::AbortEvent(), [&](const itk::EventObject &) { ++aborts; });
    EXPECT_THROW(chain.Result(), itk::ProcessAborted);
    EXPECT_EQ(aborts, 1);
    // Two tiles were done, and each other lane had one in hand.
    EXPECT_LE(context->GetStatistics().Downloads, 4U);
    EXPECT_SAME(chain.Result(), After(Volume(), "Median Cast"));
    EXPECT_GT(chain.Last().GetNumberOfTiles(), 8U);
  }
}

/** The most tiles that were in flight at once, and the devices that they were on. */
std::pair<std::size_t, std::size_t> Concurrency(itk::OpenCLContext * context, std::size_t expected)
{
  const auto memory = std::make_shared<std::vector<char>>(Volume().Bytes);
  const NodePointer input =
    Node::Own(Volume().Info, { std::shared_ptr<void>(memory, memory->data()), Volume().Info.Pixel, Volume().Region });
  std::mutex mutex;
  std::condition_variable arrived;
  std::size_t inFlight = 0;
  std::size_t most = 0;
  std::set<cl_device_id> devices;
  Evaluator(context).InTiles(
    std::make_shared<Operation>(Call("Visit", { Volume().Info }, ScalarType::Int16)),
    { input },
    Volume().Region,
    [&](const TileRun & run)
    {
      run.ForEach(
        [&](const Queue & queue, std::size_t tile, const DeviceImages &)
        {
          std::unique_lock lock(mutex);
          devices.insert(queue.Device().GetDeviceId());
          most = std::max(most, ++inFlight);
          arrived.notify_all();
          arrived.wait_for(lock, std::chrono::seconds(tile < expected ? 60 : 0), [&] { return most >= expected; });
          --inFlight;
        });
    });
  return { most, devices.size() };
}

TEST(Tiling, OverlapsThreeTilesOnADeviceWithItsOwnMemory)
{
  EXPECT_EQ(Concurrency(CopyingContext(60000), 3).first, 3U);
}

TEST(Tiling, DealsTilesToSeveralDevices)
{
  const itk::OpenCLDevice cpu = itk::OpenCLDevice::GetFirstCPU();
  if (cpu.GetComputeUnits() < 2 || cpu.GetInfo<CL_DEVICE_PARTITION_MAX_SUB_DEVICES>() < 2)
  {
    GTEST_SKIP() << "There is no CPU device to split in two.";
  }
  const auto context = itk::OpenCLContext::New(cpu.PartitionByCounts({ 1, 1 }));
  EXPECT_EQ(Concurrency(context, 2), (std::pair<std::size_t, std::size_t>(2, 2)));

  const Chain median(Volume(), "Median", context);
  EXPECT_SAME(median.Result(), After(Volume(), "Median"));
  EXPECT_GT(median.Last().GetNumberOfTiles(), 1U);
  context->SetMemoryBudget(300000);
  EXPECT_SAME(After(Volume(), FiveSteps, context), After(Volume(), FiveSteps, itk::OpenCLContext::New(cpu)));
}

TEST(Threads, EightPipelinesShareOneContext)
{
  std::vector<std::string> steps;
  std::vector<Picture> expected;
  for (int thread = 0; thread < 8; ++thread)
  {
    steps.push_back(Text("Median BinaryThreshold LowerThreshold=",
                         400 + 30 * thread,
                         " BinaryDilate Radius=",
                         thread % 3,
                         " ConnectedComponent"));
    expected.push_back(After(Volume(), steps.back()));
  }
  for (const std::uint64_t budget : { 0, 1500000 })
  {
    const auto context = CopyingContext(budget);
    std::vector<std::thread> threads;
    for (std::size_t thread = 0; thread < steps.size(); ++thread)
    {
      threads.emplace_back(
        [&, thread]
        {
          for (int run = 0; run < 10; ++run)
          {
            EXPECT_EQ(ErrorOf([&] { EXPECT_SAME(After(Volume(), steps[thread], context), expected[thread]); }),
                      "no exception");
          }
        });
    }
    std::for_each(threads.begin(), threads.end(), std::mem_fn(&std::thread::join));
    EXPECT_LE(context->GetStatistics().PeakDeviceBytes, context->GetMemoryBudget());
  }
}
} // namespace
} // namespace test
