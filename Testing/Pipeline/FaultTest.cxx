// Failed allocations and enqueues. This program's own definitions stand in front of the OpenCL loader's.

#include "Chain.h"
#include "Fixture.h"

#include <atomic>
#include <dlfcn.h>

namespace
{
/** The call at which this reaches 0 fails. */
std::atomic<long> countdown{ -1 };
std::atomic<cl_int> failure{ CL_SUCCESS };
std::atomic<long> liveObjects{ 0 };

bool Fails()
{
  return countdown-- == 0;
}

template <typename TId>
TId Counted(TId id)
{
  liveObjects += id != nullptr ? 1 : 0;
  return id;
}
} // namespace

#define REAL(name) reinterpret_cast<decltype(&name)>(dlsym(RTLD_NEXT, #name))
#define STAND_IN extern "C" __attribute__((visibility("default")))

STAND_IN cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void * host, cl_int * code)
{
  if (Fails())
  {
    *code = failure;
    return nullptr;
  }
  return Counted(REAL(clCreateBuffer)(context, flags, size, host, code));
}

STAND_IN cl_kernel clCreateKernel(cl_program program, const char * name, cl_int * code)
{
  return Counted(REAL(clCreateKernel)(program, name, code));
}

STAND_IN cl_int clReleaseMemObject(cl_mem buffer)
{
  --liveObjects;
  return REAL(clReleaseMemObject)(buffer);
}

STAND_IN cl_int clReleaseKernel(cl_kernel kernel)
{
  --liveObjects;
  return REAL(clReleaseKernel)(kernel);
}

STAND_IN cl_int clEnqueueNDRangeKernel(cl_command_queue queue,
                                       cl_kernel kernel,
                                       cl_uint dimension,
                                       const size_t * offset,
                                       const size_t * global,
                                       const size_t * local,
                                       cl_uint count,
                                       const cl_event * waits,
                                       cl_event * event)
{
  return Fails() ? failure.load()
                 : REAL(clEnqueueNDRangeKernel)(queue, kernel, dimension, offset, global, local, count, waits, event);
}

STAND_IN cl_int clEnqueueWriteBuffer(cl_command_queue queue,
                                     cl_mem buffer,
                                     cl_bool blocks,
                                     size_t offset,
                                     size_t size,
                                     const void * data,
                                     cl_uint count,
                                     const cl_event * waits,
                                     cl_event * event)
{
  return Fails() ? failure.load()
                 : REAL(clEnqueueWriteBuffer)(queue, buffer, blocks, offset, size, data, count, waits, event);
}

STAND_IN cl_int clEnqueueReadBuffer(cl_command_queue queue,
                                    cl_mem buffer,
                                    cl_bool blocks,
                                    size_t offset,
                                    size_t size,
                                    void * data,
                                    cl_uint count,
                                    const cl_event * waits,
                                    cl_event * event)
{
  return Fails() ? failure.load()
                 : REAL(clEnqueueReadBuffer)(queue, buffer, blocks, offset, size, data, count, waits, event);
}

namespace test
{
namespace
{
struct Outcome
{
  int Faults = 0;
  int Exceptions = 0;
  int Tiled = 0;
};

/** Fails each call in turn. The result is right or an exception, and the next update is right. */
Outcome FailEachCall(const char * steps, cl_int code, bool copies, std::uint64_t budget)
{
  const Picture input = Generate(Plain({ 30, 26, 22 }, { ScalarType::Int16 }), Values(0, 1000));
  const Picture expected = Chain(input, steps).Result();
  const long before = liveObjects;
  Outcome outcome;
  {
    const auto context =
      NewContext([=](Capabilities & can) { can.SharesHostMemory = can.SharesHostMemory && !copies; });
    context->SetMemoryBudget(budget);
    failure = code;
    for (bool hasFailed = true; hasFailed; outcome.Faults += hasFailed ? 1 : 0)
    {
      SCOPED_TRACE(Text("call ", outcome.Faults));
      context->ReleaseIdleMemory();
      const Chain chain(input, steps, context);
      countdown = outcome.Faults;
      const std::string error = ErrorOf([&] { EXPECT_SAME(chain.Result(), expected); });
      hasFailed = countdown.exchange(-1) < 0;
      outcome.Exceptions += error != "no exception" ? 1 : 0;
      outcome.Tiled += chain.Last().GetNumberOfTiles() > 1 ? 1 : 0;
      EXPECT_SAME(chain.Result(), expected);
    }
  }
  EXPECT_EQ(liveObjects, before) << "Buffers or kernels have leaked.";
  EXPECT_GT(outcome.Faults, 5);
  return outcome;
}

TEST(Fault, ARefusedAllocationMeansARetryInSmallerTiles)
{
  for (const bool copies : { false, true })
  {
    const Outcome outcome =
      FailEachCall("Median DiscreteGaussian Variance=4 Type=float", CL_MEM_OBJECT_ALLOCATION_FAILURE, copies, 0);
    EXPECT_EQ(outcome.Exceptions, 0);
    EXPECT_EQ(outcome.Tiled, outcome.Faults);
    EXPECT_EQ(FailEachCall(FiveSteps, CL_OUT_OF_RESOURCES, copies, 0).Exceptions, 0);
  }
}

TEST(Fault, AnyOtherFailureIsAnException)
{
  const Outcome outcome = FailEachCall(FiveSteps, CL_INVALID_OPERATION, true, 0);
  EXPECT_EQ(outcome.Exceptions, outcome.Faults);
}

TEST(Fault, OverlappingTilesSurviveBoth)
{
  const char * const steps = "Median BinaryThreshold LowerThreshold=500 BinaryDilate";
  EXPECT_EQ(FailEachCall(steps, CL_MEM_OBJECT_ALLOCATION_FAILURE, true, 60000).Exceptions, 0);
  EXPECT_GT(FailEachCall(steps, CL_INVALID_OPERATION, true, 60000).Exceptions, 0);
}
} // namespace
} // namespace test
