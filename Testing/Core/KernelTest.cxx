#include "Fixture.h"
#include "itkRGBAPixel.h"
#include "itkSymmetricSecondRankTensor.h"

namespace test
{
namespace
{
using itk::OpenCLAspect;
using itk::OpenCLContext;
using itk::OpenCLProgress;
using itk::OpenCLSize;

const char * const Shape = R"(
// Writes the size of the launch and of its groups.
__kernel void shape(global int * sizes)
{
  if (get_global_id(0) + get_global_id(1) + get_global_id(2) == 0)
  {
    vstore4((int4)(get_global_size(0), get_global_size(1), get_local_size(0), get_local_size(1)), 0, sizes);
  }
})";

std::vector<int> ShapeOf(const itk::OpenCLKernelProperties & properties, const itk::OpenCLRange & range)
{
  const auto context = OpenCLContext::GetDefault();
  const auto sizes = context->CreateBuffer(4 * sizeof(int));
  context->CreateKernel(Shape, "shape", {}, properties)(range, sizes);
  return Queue(*context).Read<int>(sizes, 4);
}

TEST(TypeName, MapsBySizeAndSign)
{
  using itk::OpenCLComponentCount;
  using itk::OpenCLTypeName;
  EXPECT_STREQ(OpenCLTypeName<char>(), std::is_signed_v<char> ? "char" : "uchar");
  EXPECT_STREQ(OpenCLTypeName<long>(), sizeof(long) == 8 ? "long" : "int");
  EXPECT_STREQ(OpenCLTypeName<unsigned long long>(), "ulong");
  EXPECT_STREQ(OpenCLTypeName<char16_t>(), "ushort");
  EXPECT_STREQ((OpenCLTypeName<itk::Vector<float, 3>>()), "float");
  EXPECT_STREQ(OpenCLTypeName<itk::VariableLengthVector<double>>(), "double");
  EXPECT_EQ(OpenCLComponentCount<short>(), 1U);
  EXPECT_EQ(OpenCLComponentCount<itk::RGBAPixel<unsigned char>>(), 4U);
  EXPECT_EQ((OpenCLComponentCount<itk::SymmetricSecondRankTensor<double, 3>>()), 6U);
  EXPECT_EQ(OpenCLComponentCount<itk::VariableLengthVector<float>>(), 0U);
}

TEST(TypeName, MeansTheSameOnTheDevice)
{
  const auto context = OpenCLContext::GetDefault();
  itk::OpenCLDefines defines;
  std::string source = "kernel void limits(global uchar * bytes) {";
  for (const ScalarType type : AllScalarTypes)
  {
    const std::string name = Text("T", static_cast<int>(type));
    defines.SetType(name, type);
    source += Text(" vstore2((VECTOR(",
                   name,
                   "))(",
                   name,
                   "_LOWEST, ",
                   name,
                   "_HIGHEST), 0, (global ",
                   name,
                   " *)(bytes + ",
                   16 * static_cast<int>(type),
                   "));");
  }
  const auto buffer = context->CreateBuffer(160);
  context->CreateKernel("#define TWO(T) T##2\n#define VECTOR(T) TWO(T)\n" + source + "}", "limits", defines)(1, buffer);
  const auto bytes = Queue(*context).Read<char>(buffer, 160);
  for (const ScalarType type : AllScalarTypes)
  {
    EXPECT_EQ(Scalar::Load(type, &bytes[16 * static_cast<std::size_t>(type)]), Scalar::Lowest(type)) << UserName(type);
    EXPECT_EQ(Scalar::Load(type, &bytes[16 * static_cast<std::size_t>(type) + SizeOf(type)]), Scalar::Highest(type))
      << UserName(type);
  }
}

TEST(Scalar, ComparesAndFitsExactly)
{
  constexpr std::int64_t large = (std::int64_t{ 1 } << 53) + 1;
  EXPECT_EQ(Scalar::Parse("9007199254740993"), Scalar(large));
  EXPECT_TRUE(Scalar(0x1p53) < Scalar(large) && Scalar(-1) < Scalar(~std::uint64_t{ 0 }));
  EXPECT_TRUE(Scalar(255.0).FitsIn(ScalarType::UInt8) && Scalar(0.1).FitsIn(ScalarType::Float));
  EXPECT_FALSE(Scalar(-1).FitsIn(ScalarType::UInt64) || Scalar(0x1p63).FitsIn(ScalarType::Int64) ||
               Scalar(0.5).FitsIn(ScalarType::Int8));
  EXPECT_FALSE(Scalar::Parse("1,5") || Scalar::Parse("") || Scalar::Parse("1x"));
}

TEST(Kernel, IsCompiledOncePerSpecialisation)
{
  const auto context = NewContext();
  // The nonce keeps the disk cache out of it.
  const std::string source =
    Text("kernel void scale(global T * v, T by) { v[get_global_id(0)] *= by; } // ", std::random_device()());
  const auto buffer = context->CreateBuffer(2 * sizeof(float));
  context->Write(buffer, std::array{ 1.5F, 2.0F }.data(), buffer.GetSize());
  for (int i = 0; i < 2; ++i)
  {
    context->CreateKernel(source, "scale", itk::OpenCLDefines().SetType<float>("T"))(2, buffer, 2.0F);
  }
  EXPECT_EQ(Queue(*context).Read<float>(buffer, 2), (std::vector{ 6.0F, 8.0F }));
  EXPECT_EQ(context->GetStatistics().Builds, 1U);
  EXPECT_EQ(context->GetStatistics().Launches, 2U);
}

TEST(Kernel, RunsOnTwoQueuesOverDifferentRanges)
{
  const char * const source = "kernel void spin(global uint * v, int turns) { uint x = 0; "
                              "for (int i = 0; i < turns; ++i) { x = x * x + 1; } v[get_global_id(0)] = x | 1; }";
  const std::array contexts{ NewContext(), NewContext() };
  const std::array buffers{ contexts[0]->CreateBuffer(4), contexts[1]->CreateBuffer(400000) };
  const auto slow = contexts[0]->CreateKernel(source, "spin", {}, itk::OpenCLWorkGroupSize<1>());
  const auto wide = contexts[1]->CreateKernel(source, "spin", {}, itk::OpenCLWorkGroupSize<1>());
  slow(1, buffers[0], contexts[0]->GetDevice().IsCPU() ? 500000000 : 1000);
  wide(100000, buffers[1], 2);
  EXPECT_EQ(Queue(*contexts[1]).Read<cl_uint>(buffers[1], 1, 99999).front(), 3U);
  EXPECT_EQ(Queue(*contexts[0]).Read<cl_uint>(buffers[0], 1).front() % 2, 1U);
}

TEST(Kernel, ShowsDeviceAndLogWhenItDoesNotCompile)
{
  const auto context = OpenCLContext::GetDefault();
  const char * const source = "kernel void broken()\n{\n  unknown = 1;\n}";
  EXPECT_ERROR(context->CreateKernel(source, "broken"), "does not compile for " + context->GetDevice().GetName());
  EXPECT_ERROR(context->CreateKernel(source, "broken", itk::OpenCLDefines().Set("A", 1), itk::OpenCLWorkGroupSize<4>()),
               "source:3:");
}

TEST(Properties, BecomeAttributesAndLaunchRules)
{
  const auto required = itk::OpenCLWorkGroupSize<8, 2>() | itk::OpenCLNDRangeKernel<2>();
  std::array<std::size_t, 3> compiled{};
  const auto context = OpenCLContext::GetDefault();
  clGetKernelWorkGroupInfo(context->CreateKernel(Shape, "shape", {}, required).GetKernelId(),
                           context->GetDevice().GetDeviceId(),
                           CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                           sizeof(compiled),
                           compiled.data(),
                           nullptr);
  EXPECT_EQ(compiled, (std::array<std::size_t, 3>{ 8, 2, 1 }));
  EXPECT_EQ(ShapeOf(required, OpenCLSize(9, 3)), (std::vector{ 16, 4, 8, 2 }));
  EXPECT_EQ(ShapeOf(itk::OpenCLWorkGroupSizeHint<3>(), 12), (std::vector{ 12, 1, 3, 1 }));
  EXPECT_EQ(ShapeOf(itk::OpenCLWorkGroupSizeHint<3>(), 7), (std::vector{ 7, 1, 7, 1 }));
  EXPECT_EQ(ShapeOf(itk::OpenCLSingleTaskKernel(), 1), (std::vector{ 1, 1, 1, 1 }));

  EXPECT_ERROR(ShapeOf(required, 16), "is an ND-range kernel of dimension 2, but was launched over 16");
  EXPECT_ERROR(ShapeOf(required, context->GetDevice().MakeRange({ 16, 4 }, { 4, 4 })),
               "requires the work-group size 8x2");
  EXPECT_ERROR(ShapeOf(itk::OpenCLSingleTaskKernel(), 2), "is a single task");
}

TEST(Properties, MustNotContradictEachOther)
{
  EXPECT_EQ(itk::OpenCLWorkGroupSize<8>() | itk::OpenCLWorkGroupSize<8>(), itk::OpenCLWorkGroupSize<8>());
  EXPECT_ERROR(itk::OpenCLWorkGroupSize<8>() | itk::OpenCLWorkGroupSize<4>(),
               "two different values for the work-group size");
  EXPECT_ERROR(itk::OpenCLWorkGroupSize<8>() | itk::OpenCLSingleTaskKernel(), "it is a single task");
}

TEST(Properties, AreRefusedByNameWhereTheDeviceCannotPromiseThem)
{
  const auto modest = NewContext([](Capabilities & caps) { caps.HasDouble = caps.HasAtomics64 = false; });
  const auto build = [&](const itk::OpenCLKernelProperties & properties)
  { modest->CreateKernel(Shape, "shape", {}, properties); };
  EXPECT_ERROR(build(itk::OpenCLRequires<OpenCLAspect::Fp64>()),
               "requires double precision (fp64), which " + modest->GetDevice().GetName());
  EXPECT_ERROR(modest->CreateKernel(Shape, "shape", itk::OpenCLDefines().SetType<double>("T")), "(fp64)");
  EXPECT_ERROR(build(itk::OpenCLRequires<OpenCLAspect::Atomics64>()), "64-bit atomics");
  EXPECT_ERROR(build(itk::OpenCLRequires<OpenCLAspect::GPU, OpenCLAspect::CPU>()),
               modest->GetDevice().IsGPU() ? "a CPU" : "a GPU");
  EXPECT_ERROR(build(itk::OpenCLWorkGroupSize<1024, 1024>()), "the work-group size 1024x1024");
  EXPECT_ERROR(build(itk::OpenCLSubGroupSize<3>()), "the sub-group size 3");
  EXPECT_ERROR(build(itk::OpenCLWorkGroupProgress<OpenCLProgress::Concurrent>()),
               "concurrent forward progress of the work-groups in a launch");
  EXPECT_ERROR(build(itk::OpenCLWorkItemProgress<OpenCLProgress::Parallel, itk::OpenCLScope::SubGroup>()),
               "parallel forward progress of the work-items in a sub-group");
  EXPECT_NO_THROW(build(itk::OpenCLSubGroupProgress<OpenCLProgress::WeaklyParallel, itk::OpenCLScope::Launch>()));
  EXPECT_NO_THROW(build(modest->GetDevice().IsCPU() ? itk::OpenCLWorkGroupProgress<OpenCLProgress::Parallel>()
                                                    : itk::OpenCLRequires<OpenCLAspect::GPU>()));
}

TEST(Context, RecordsEventsWhileProfiling)
{
  const auto context = NewContext();
  const auto kernel = context->CreateKernel(Shape, "shape");
  const auto sizes = context->CreateBuffer(4 * sizeof(int));
  kernel(1, sizes);
  context->SetProfiling(true);
  kernel(1, sizes);
  const auto events = context->TakeEvents();
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].GetKernelName(), "shape");
  EXPECT_GE(events[0].GetEndTime(), events[0].GetStartTime());
  EXPECT_TRUE(context->TakeEvents().empty());
}

TEST(Context, AdoptsTheUsersContextAndQueue)
{
  cl_device_id device = OpenCLContext::GetDefault()->GetDevice().GetDeviceId();
  cl_context raw = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueue(raw, device, 0, nullptr);
  std::array<int, 4> sizes{};
  cl_mem own = clCreateBuffer(raw, CL_MEM_READ_WRITE, sizeof(sizes), nullptr, nullptr);
  EXPECT_ERROR(OpenCLContext::New(OpenCLContext::GetDefault()->GetContextId(), queue), "one of its own queues");
  {
    const auto context = OpenCLContext::New(raw, queue);
    EXPECT_EQ(std::pair(context->GetContextId(), context->GetQueueId()), std::pair(raw, queue));
    context->SetProfiling(true);
    context->CreateKernel(Shape, "shape")(5, own);
    EXPECT_GT(context->TakeEvents().at(0).GetEndTime(), 0U);
  }
  EXPECT_EQ(clEnqueueReadBuffer(queue, own, CL_TRUE, 0, sizeof(sizes), sizes.data(), 0, nullptr, nullptr), CL_SUCCESS);
  EXPECT_EQ(sizes[0], 5);
  EXPECT_EQ(clReleaseMemObject(own) | clReleaseCommandQueue(queue) | clReleaseContext(raw), CL_SUCCESS);
}
} // namespace
} // namespace test
