// Whatever call the driver fails: an exception or the right result, no leak, and the next run is right.

#include "Chain.h"
#include "Entries.h"
#include "FaultyDriver.h"
#include "Fixture.h"
#include "itkOpenCLRegistration.h"

namespace test
{
namespace
{
struct Fault
{
  cl_int Code;
  FaultyDriver::Calls Calls;
  bool IsLost = false;
};

constexpr Fault NoMemory{ CL_MEM_OBJECT_ALLOCATION_FAILURE, FaultyDriver::Demanding };
constexpr Fault AnyCall{ CL_INVALID_OPERATION, FaultyDriver::All };
// NVIDIA's driver reports a lost device as a want of resources, which invites retries.
constexpr Fault LostDevice{ CL_OUT_OF_RESOURCES, FaultyDriver::All, true };

struct Outcome
{
  long Faults = 0;
  long Exceptions = 0;
};

/** Sets some work up, and gives a function that does it and checks its result. */
using Work = std::function<std::function<void()>(itk::OpenCLContext *)>;

/** Fails each call in turn, or in the short run a spread of the later ones. */
Outcome FailEachCall(const Work & work, const Fault & fault, bool copies, std::uint64_t budget = 0, long thorough = 60)
{
  const FaultyDriver driver;
  const long before = driver.LiveObjects();
  Outcome outcome;
  {
    const auto context =
      NewContext([=](Capabilities & caps) { caps.SharesHostMemory = caps.SharesHostMemory && !copies; });
    context->SetMemoryBudget(budget);
    work(context)();
    for (long call = 0; !::testing::Test::HasFailure(); call += IsFullRun() ? 1 : 1 + call / thorough)
    {
      SCOPED_TRACE(Text("call ", call, " fails with ", fault.Code));
      context->ReleaseIdleMemory();
      const auto run = work(context);
      driver.Arm(call, fault.Code, fault.Calls, fault.IsLost);
      const std::string error = ErrorOf(run);
      if (!driver.Disarm())
      {
        EXPECT_EQ(error, "no exception");
        break;
      }
      ++outcome.Faults;
      outcome.Exceptions += error != "no exception" ? 1 : 0;
      EXPECT_EQ(ErrorOf(run), "no exception") << "after " << error;
    }
  }
  EXPECT_EQ(driver.LiveObjects(), before) << "Objects have leaked.";
  EXPECT_GT(outcome.Faults, 1);
  return outcome;
}

Work Steps(const std::string & steps, const std::vector<std::int64_t> & size = { 30, 26, 22 })
{
  const Picture input = Generate(Plain(size, { ScalarType::Int16 }), Values(0, 1000));
  return [=, expected = After(input, steps)](itk::OpenCLContext * context)
  { return [=, chain = Chain(input, steps, context)] { EXPECT_SAME(chain.Result(), expected); }; };
}

const char * const Tiled = "Median BinaryThreshold LowerThreshold=500 BinaryDilate";

TEST(Fault, ARefusedAllocationMeansARetryInSmallerTiles)
{
  for (const bool copies : { false, true })
  {
    EXPECT_EQ(FailEachCall(Steps(FiveSteps), NoMemory, copies).Exceptions, 0);
  }
  EXPECT_EQ(FailEachCall(Steps(Tiled), NoMemory, true, 60000).Exceptions, 0);
}

TEST(Fault, InTheMainChain)
{
  for (const bool copies : { false, true })
  {
    EXPECT_GT(FailEachCall(Steps(FiveSteps), AnyCall, copies).Exceptions, 50);
    EXPECT_GT(FailEachCall(Steps(FiveSteps), LostDevice, copies).Exceptions, 50);
  }
}

TEST(Fault, InATiledRun)
{
  EXPECT_GT(FailEachCall(Steps(Tiled), AnyCall, true, 60000).Exceptions, 50);
  EXPECT_GT(FailEachCall(Steps(Tiled), LostDevice, true, 60000).Exceptions, 50);
}

TEST(Fault, InStagedTransfersAndBands)
{
  // Bands need pinned memory, which only a second result gets.
  const Picture input = Generate(Plain({ 1501, 1401 }, { ScalarType::Int16 }), Values(0, 1000));
  const Work bands = [=, expected = After(input, "Cast")](itk::OpenCLContext * context)
  {
    const Chain chain(input, "Cast", context);
    chain.Result();
    chain.Last().Modified();
    return [=] { EXPECT_SAME(chain.Result(), expected); };
  };
  for (const Work & work : { Steps("Cast", { 1501, 1401 }), bands })
  {
    EXPECT_EQ(FailEachCall(work, NoMemory, true).Exceptions, 0);
    FailEachCall(work, AnyCall, true, 0, 10);
    FailEachCall(work, LostDevice, true, 0, 10);
  }
}

TEST(Fault, InARegistration)
{
  const Picture fixed = Generate(Plain({ 40, 36 }, { ScalarType::Int16 }), Values(0, 1000));
  const Picture moving = After(fixed, "Mean Radius=1");
  const auto transform = [=](itk::OpenCLContext * context)
  {
    RegistrationOptions options;
    options.Stages = { "affine", "bspline", "dense", "demons" };
    options.Initialization = "moments";
    options.Levels = options.Iterations = 1;
    options.WantsImage = true;
    options.Context = context;
    return Picture::Of(Register(*Chain(fixed, "").Input, *Chain(moving, "").Input, options).Image.GetPointer());
  };
  const Work work = [=, expected = transform(nullptr)](itk::OpenCLContext * context)
  { return [=] { EXPECT_SAME(transform(context), expected); }; };
  for (const Fault & fault : { NoMemory, AnyCall, LostDevice })
  {
    FailEachCall(work, fault, true, 0, 10);
  }
}

TEST(Fault, WhileAContextIsMadeAndItsProgramLoaded)
{
  const Work negate = Steps("Multiply Constant=-1", { 5, 4, 3 });
  const Work work = [&](itk::OpenCLContext *) { return [&] { negate(itk::OpenCLContext::New())(); }; };
  EXPECT_GT(FailEachCall(work, AnyCall, false).Exceptions, 5);
  EXPECT_GT(FailEachCall(work, LostDevice, false).Exceptions, 5);
}

TEST(Fault, NoFilterLeaksOrGoesWrongWhenMemoryIsRefused)
{
  for (const std::string & entry : Entry::All())
  {
    SCOPED_TRACE(entry);
    FailEachCall(Steps(entry, { 13, 11, 9 }), NoMemory, false, 0, 3);
  }
}
} // namespace
} // namespace test
