// VkFFT writes kernels, and would compile and launch them itself. Here its calls to OpenCL are only recorded, so that
// the library's own queue runs them: from the kernel cache, within the memory budget, and on any thread.

#include "itkOpenCLFftPlan.h"

#include "itkOpenCLScopeExit.h"
#include "itkOpenCLText.h"

#include <algorithm>
#include <clocale>
#include <cstring>
#include <deque>
#include <set>

namespace itk::ocl::detail
{
namespace
{
/** What VkFFT takes for OpenCL. A handle is the address of one of its entries. */
struct Recorder
{
  struct Kernel
  {
    std::string Source;
    std::string Name;
    std::vector<cl_mem> Arguments;
  };

  static inline thread_local Recorder * Current = nullptr;

  static cl_int Ignore() { return CL_SUCCESS; }
  static char * KeepLocale() { return nullptr; }

  cl_mem NewMemory(std::size_t buffer) { return reinterpret_cast<cl_mem>(&Memories.emplace_back(buffer)); }

  /** The buffer that a handle stands for now. */
  static std::size_t & BufferOf(cl_mem memory) { return *reinterpret_cast<std::size_t *>(memory); }

  std::size_t NewBuffer(std::size_t bytes, const void * contents)
  {
    Plan.Buffers.push_back(
      { bytes, contents != nullptr ? std::string(static_cast<const char *>(contents), bytes) : "" });
    return Plan.Buffers.size() - 1;
  }

  /** The same code is wanted on every device, so it has no vendor. */
  cl_int Query(cl_device_info name, std::size_t bytes, void * value) const
  {
    const std::size_t group = std::min<std::size_t>(Can.MaximumGroupSize, 1024);
    const std::size_t groups[] = { group, group, group };
    const cl_uint number = name == CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS ? 3 : 0;
    const cl_ulong local = FftPlan::LocalBytes(Can);
    const bool isGroup = name == CL_DEVICE_MAX_WORK_GROUP_SIZE || name == CL_DEVICE_MAX_WORK_ITEM_SIZES;
    std::memset(value, 0, bytes);
    isGroup                            ? std::memcpy(value, groups, std::min(bytes, sizeof(groups)))
    : name == CL_DEVICE_LOCAL_MEM_SIZE ? std::memcpy(value, &local, sizeof(local))
                                       : std::memcpy(value, &number, std::min(bytes, sizeof(number)));
    return CL_SUCCESS;
  }

  cl_program NewProgram(std::string source)
  {
    // The launch is made one-dimensional.
    const std::size_t attribute = source.find("__attribute__((reqd_work_group_size");
    source.erase(attribute, source.find(")))", attribute) + 3 - attribute);
    // Its numbers are printed in the user's locale, with 17 digits after the point.
    const std::string point = std::localeconv()->decimal_point;
    for (std::size_t at = 0; point != "." && (at = source.find(point, at + 1)) != std::string::npos;)
    {
      if (source.find_first_not_of("0123456789", at + point.size()) == at + point.size() + 17)
      {
        source.replace(at, point.size(), ".");
      }
    }
    return reinterpret_cast<cl_program>(&Kernels.emplace_back(Kernel{ std::move(source), {}, {} }));
  }

  static cl_kernel NewKernel(cl_program program, const char * name)
  {
    reinterpret_cast<Kernel *>(program)->Name = name;
    return reinterpret_cast<cl_kernel>(program);
  }

  static cl_int SetArgument(cl_kernel id, cl_uint index, const void * value)
  {
    std::vector<cl_mem> & arguments = reinterpret_cast<Kernel *>(id)->Arguments;
    arguments.resize(std::max<std::size_t>(arguments.size(), index + 1));
    arguments[index] = *static_cast<const cl_mem *>(value);
    return CL_SUCCESS;
  }

  cl_int Launch(cl_kernel id, const std::size_t * global, const std::size_t * local)
  {
    const Kernel & kernel = *reinterpret_cast<Kernel *>(id);
    OpenCLDefines defines;
    defines.SetType("WORK", Type).Set("ITEMS_X", local[0]).Set("ITEMS_Y", local[1]).Set("ITEMS_Z", local[2]);
    defines.Set("GROUPS_X", global[0] / local[0]).Set("GROUPS_Y", global[1] / local[1]);
    FftPlan::Step step{ { "FftStep", defines }, kernel.Name, global[0] * global[1] * global[2], {} };
    step.Source.GroupSize = local[0] * local[1] * local[2];
    step.Source.Generated = kernel.Source;
    std::transform(kernel.Arguments.begin(), kernel.Arguments.end(), std::back_inserter(step.Arguments), BufferOf);
    Plan.Steps.push_back(std::move(step));
    return CL_SUCCESS;
  }

  const Capabilities & Can;
  ScalarType Type;
  FftPlan Plan{};
  std::deque<std::size_t> Memories{};
  std::deque<Kernel> Kernels{};
};
} // namespace
} // namespace itk::ocl::detail

#define RECORDER itk::ocl::detail::Recorder::Current
#define SUCCEEDING(code, value) (*(code) = CL_SUCCESS, value)
#define clGetDeviceInfo(device, name, bytes, value, ...) RECORDER->Query(name, bytes, value)
#define clCreateBuffer(context, flags, bytes, host, code)                                                              \
  SUCCEEDING(code, RECORDER->NewMemory(RECORDER->NewBuffer(bytes, host)))
#define clEnqueueWriteBuffer(queue, memory, waits, offset, bytes, host, ...)                                           \
  (RECORDER->BufferOf(memory) = RECORDER->NewBuffer(bytes, host), CL_SUCCESS)
#define clCreateProgramWithSource(context, count, text, length, code) SUCCEEDING(code, RECORDER->NewProgram(*(text)))
#define clCreateKernel(program, name, code) SUCCEEDING(code, RECORDER->NewKernel(program, name))
#define clSetKernelArg(kernel, index, bytes, value) RECORDER->SetArgument(kernel, index, value)
#define clEnqueueNDRangeKernel(queue, kernel, axes, offset, global, local, ...) RECORDER->Launch(kernel, global, local)
#define clCreateCommandQueue(context, device, properties, code) SUCCEEDING(code, nullptr)
#define clBuildProgram(...) RECORDER->Ignore()
#define clFinish(...) RECORDER->Ignore()
#define clReleaseCommandQueue(...) RECORDER->Ignore()
#define clReleaseKernel(...) RECORDER->Ignore()
#define clReleaseMemObject(...) RECORDER->Ignore()
#define clReleaseProgram(...) RECORDER->Ignore()
// It would change the locale of the whole process, under the other threads' feet.
#define setlocale(...) RECORDER->KeepLocale()
#define VKFFT_BACKEND 3
#include <vkFFT.h>

namespace itk::ocl::detail
{
namespace
{
/** VkFFT knows three axes, and prepares those that it does not transform too. So the values between two neighbours on
 * a line are given as two short axes: if possible, with rows of whole cache lines. */
std::uint64_t RowLength(const FourierLines & lines)
{
  for (std::int64_t length = 128; length <= 1024; length += 32)
  {
    if (lines.Stride() % length == 0)
    {
      return length;
    }
  }
  return lines.Size[0] > 1 ? lines.Size[0] : lines.Stride();
}

void SetShape(VkFFTConfiguration & configuration, const FourierLines & lines)
{
  const std::uint64_t stride = lines.Stride();
  const std::uint64_t row = lines.Axis <= 1 ? stride : RowLength(lines);
  std::uint64_t axis = 0;
  for (const std::uint64_t length : { row, stride / row })
  {
    if (length > 1)
    {
      configuration.omitDimension[axis] = 1;
      configuration.size[axis++] = length;
    }
  }
  configuration.size[axis] = lines.Length();
  configuration.FFTdim = axis + 1;
  // Lines along x share a group only if they are one axis.
  (axis == 0 ? configuration.size[1] : configuration.numberBatches) = lines.Values() / stride / lines.Length();
}

/** Drops the steps that prepare axes which are not transformed, and their tables. */
FftPlan WithoutIdleSteps(FftPlan plan)
{
  std::set<std::size_t> needed{ FftPlan::Output };
  for (std::size_t step = plan.Steps.size(); step-- > 0;)
  {
    const std::vector<std::size_t> & arguments = plan.Steps[step].Arguments;
    if (needed.count(arguments.at(1)) > 0)
    {
      needed.insert(arguments.begin(), arguments.end());
    }
    else
    {
      plan.Steps.erase(plan.Steps.begin() + static_cast<std::ptrdiff_t>(step));
    }
  }
  for (std::size_t buffer = 0; buffer < plan.Buffers.size(); ++buffer)
  {
    plan.Buffers[buffer] = needed.count(buffer) > 0 ? std::move(plan.Buffers[buffer]) : FftPlan::Buffer();
  }
  return plan;
}
} // namespace

std::uint64_t FftPlan::LocalBytes(const Capabilities & caps)
{
  // A driver may keep a few bytes for itself.
  return std::min<std::uint64_t>(caps.LocalMemory, 128 << 10) - 64;
}

FftPlan FftPlan::For(const FourierLines & lines, const Capabilities & caps)
{
  Recorder recorder{ caps, lines.Type };
  Recorder::Current = &recorder;
  const ScopeExit forget([] { Recorder::Current = nullptr; });
  cl_device_id device = nullptr;
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;
  // VkFFT's "input buffer" is the real side, whichever way the transform goes.
  const bool isBackward = lines.Way == FourierLines::Backward || lines.Way == FourierLines::HalfToReal;
  const bool returnsToInput = lines.Way == FourierLines::HalfToReal;
  cl_mem first = recorder.NewMemory(returnsToInput ? Output : Input);
  cl_mem second = recorder.NewMemory(returnsToInput ? Input : Output);

  VkFFTConfiguration configuration{};
  configuration.device = &device;
  configuration.context = &context;
  SetShape(configuration, lines);
  configuration.doublePrecision = lines.Type == ScalarType::Double;
  configuration.performR2C = lines.HasRealSide();
  configuration.disableMergeSequencesR2C = !lines.PairsLines;
  configuration.isInputFormatted = 1;
  configuration.inverseReturnToInputBuffer = returnsToInput;
  configuration.inputBufferStride[0] = configuration.size[0];
  configuration.inputBuffer = &first;
  configuration.buffer = &second;
  configuration.makeForwardPlanOnly = !isBackward;
  configuration.makeInversePlanOnly = isBackward;
  configuration.normalize = 1;
  // Bluestein's tables are always made with the default width, and are in the wrong order for any other.
  configuration.coalescedMemory = lines.TakesBluestein() ? 0 : 32;
  // Without tables it takes native_sin, which may have any error.
  configuration.useLUT = 1;

  const auto application = std::make_unique<VkFFTApplication>();
  VkFFTResult result = initializeVkFFT(application.get(), configuration);
  if (result == VKFFT_SUCCESS)
  {
    const ScopeExit release([&] { deleteVkFFT(application.get()); });
    std::fill_n(application->configuration.maxComputeWorkGroupCount, 3, std::uint64_t{ 1 } << 32);
    VkFFTLaunchParams launch{};
    launch.commandQueue = &queue;
    result = VkFFTAppend(application.get(), isBackward ? 1 : -1, &launch);
  }
  if (result != VKFFT_SUCCESS)
  {
    throw OpenCLUnsupportedError(
      Text("VkFFT cannot transform lines of ", lines.Length(), " pixels (its error ", static_cast<int>(result), ")."));
  }
  return WithoutIdleSteps(std::move(recorder.Plan));
}
} // namespace itk::ocl::detail
