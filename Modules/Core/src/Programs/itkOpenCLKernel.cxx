#include "itkOpenCLKernel.h"

#include "itkOpenCLAccess.h"
#include "itkOpenCLEngine.h"
#include "itkOpenCLInterruption.h"
#include "itkOpenCLLaunchRules.h"
#include "itkOpenCLPoclLaunches.h"

#include <cmath>

namespace itk
{
using namespace ocl::detail;

struct ocl::detail::KernelState
{
  Queue Target;
  std::string Name;
  OpenCLKernelProperties Properties;
  std::shared_ptr<const KernelObject> Object = nullptr;

  /** A longer one-dimensional launch is split, with global offsets. It is 0, and never splits, for a user's kernel. */
  std::size_t ItemsPerLaunch = 0;
};

namespace
{
/** The kernels' limits make launches of up to some 40 ms on a data-centre GPU. A CPU gets this many times fewer items.
 * So does a GPU without fast doubles, which may be 30 times slower and drive a display: Windows resets it after 2 s. */
constexpr std::size_t CpuSlowness = 128;
constexpr std::size_t ConsumerSlowness = 8;

/** NVIDIA's driver gives this as any kernel's limit, and runs larger groups too. So from here on only a launch tells.
 */
constexpr std::size_t NominalGroupLimit = 256;

/** A GPU gets this many parts of a launch before the host waits, so that the waits cost little. */
constexpr std::size_t GpuPartsPerWait = 8;

std::size_t ItemsPerLaunch(const KernelSource & source, std::size_t groupSize, const Engine & engine)
{
  std::size_t items = source.ItemsPerLaunch != 0 ? source.ItemsPerLaunch : std::size_t{ 1 } << 30;
  if (source.ItemsPerLaunch != 0 && (engine.IsCpu || !engine.Can().HasFastDouble()))
  {
    // Fewer than a few groups for each compute unit would take no less time.
    const std::size_t fewer = items / (engine.IsCpu ? CpuSlowness : ConsumerSlowness);
    items = std::min(items, std::max(fewer, 4 * groupSize * engine.ComputeUnits));
  }
  return std::max<std::size_t>(1, items / groupSize) * groupSize;
}

KernelObject MakeKernel(Engine & engine,
                        const std::string & name,
                        OpenCLKernelProperties properties,
                        const std::string & key,
                        const OpenCLDefines & defines,
                        const std::function<std::string()> & makeSource)
{
  if (defines.NeedsDouble())
  {
    properties.Aspects.insert(OpenCLAspect::Fp64);
  }
  const std::string macros = defines.GetSource();
  const auto makeWhole = [&]
  {
    CheckProperties(name, properties, engine.Device, engine.Can());
    return Pragmas(properties, engine.Device, engine.Can()) + macros +
           WithAttributes(makeSource(), properties, engine.Device);
  };
  if (engine.Counts->IsRehearsing)
  {
    engine.Compiled.Start(macros + key, name, makeWhole);
    return {};
  }
  const auto program = engine.Compiled.Get(macros + key, name, makeWhole);
  cl_int code = CL_SUCCESS;
  KernelObject kernel{ Own(clCreateKernel(program.get(), name.c_str(), &code), clReleaseKernel) };
  if (code == CL_INVALID_KERNEL_NAME)
  {
    const std::string names = QueryString("list kernels", clGetProgramInfo, program.get(), CL_PROGRAM_KERNEL_NAMES);
    throw OpenCLArgumentError(Text("The source has no kernel named \"", name, "\". Its kernels are: ", names, "."),
                              code);
  }
  Check(code, "create a kernel");
  Check(clGetKernelInfo(kernel.Id.get(), CL_KERNEL_NUM_ARGS, sizeof(cl_uint), &kernel.ArgumentCount, nullptr),
        "query a kernel");
  Check(clGetKernelWorkGroupInfo(kernel.Id.get(),
                                 engine.Device.GetDeviceId(),
                                 CL_KERNEL_WORK_GROUP_SIZE,
                                 sizeof(std::size_t),
                                 &kernel.GroupLimit,
                                 nullptr),
        "query a kernel");
  kernel.GroupLimit = std::min(kernel.GroupLimit, engine.Can().MaximumGroupSize);
  return kernel;
}

void RequireGroupFits(const KernelState & state, std::size_t limit, Engine & engine)
{
  const std::size_t items = state.Properties.WorkGroupSize.GetNumberOfItems();
  if (items <= limit || limit == 0)
  {
    return;
  }
  const std::string message =
    Text("The kernel ", state.Name, " has groups of ", items, " items, but ", engine.Device, " allows it ", limit, ".");
  if (state.ItemsPerLaunch == 0)
  {
    throw OpenCLUnsupportedError(message);
  }
  engine.LimitGroups(std::size_t{ 1 } << std::ilogb(static_cast<double>(limit)));
  // The work starts anew, and its memory may go meanwhile.
  engine.Drain();
  throw GroupTooLarge(message);
}

OpenCLKernel Checked(KernelState state, Engine & engine)
{
  if (state.Object->GroupLimit < NominalGroupLimit)
  {
    RequireGroupFits(state, state.Object->GroupLimit, engine);
  }
  return Access::Kernel(std::make_shared<KernelState>(std::move(state)));
}

OpenCLDefines WithCapabilities(OpenCLDefines defines, const Capabilities & caps)
{
  defines.Set("IS_CPU", caps.IsCpu).Set("HAS_DOUBLE", caps.HasDouble);
  defines.Set("HAS_FAST_DOUBLE", caps.HasFastDouble()).Set("HAS_EXACT_DIVISION", caps.HasExactDivision);
  defines.Set("HAS_PACKED_MIN_MAX", caps.HasPackedMinMax).Set("NEEDS_ATOMIC_LOADS", caps.NeedsAtomicLoads);
  return defines;
}

std::uint64_t EventTime(const OpenCLEvent & event, cl_profiling_info name)
{
  event.Wait();
  cl_ulong time = 0;
  Check(clGetEventProfilingInfo(event.GetEventId(), name, sizeof(time), &time, nullptr), "read a kernel's time");
  return time;
}
} // namespace

OpenCLKernel Queue::Kernel(const KernelSource & source, const std::string & name) const
{
  const auto inUsualGroups = [&]
  {
    const detail::Capabilities & caps = this->Capabilities();
    return this->Kernel(source, name, std::min<std::size_t>(caps.IsCpu ? 32 : 256, caps.MaximumGroupSize));
  };
  return source.GroupSize != 0 ? this->Kernel(source, name, source.GroupSize) : WithFittingGroups(inUsualGroups);
}

OpenCLKernel Queue::Kernel(const KernelSource & source, const std::string & name, std::size_t groupSize) const
{
  const detail::Capabilities & caps = this->Capabilities();
  KernelState state{ *this, name, OpenCLNDRangeKernel<1>() };
  state.Properties.WorkGroupSize = groupSize;
  state.ItemsPerLaunch = ItemsPerLaunch(source, groupSize, *m_Engine);
  // The limit may have fallen since the size was chosen.
  RequireGroupFits(state, caps.MaximumGroupSize, *m_Engine);
  const auto make = [&]
  {
    return MakeKernel(*m_Engine,
                      name,
                      state.Properties,
                      source.File + '\n' + source.Generated,
                      WithCapabilities(source.Defines, caps).Set("GROUP_SIZE", groupSize),
                      [&]
                      { return ExpandIncludes("Common.clh") + ExpandIncludes(source.File + ".cl", source.Generated); });
  };
  state.Object =
    m_Engine->Counts->IsRehearsing
      ? std::make_shared<const KernelObject>(make())
      : m_Engine->Kernels.Borrow(
          Text(name, ' ', source.File, ' ', groupSize, '\n', source.Defines.GetSource(), '\n', source.Generated), make);
  return Checked(std::move(state), *m_Engine);
}

OpenCLKernel Queue::UserKernel(const std::string & source,
                               const std::string & name,
                               const OpenCLDefines & defines,
                               const OpenCLKernelProperties & properties,
                               const std::string & prelude) const
{
  // Properties that leave the source as it is still have to be checked when the program is known.
  CheckProperties(name, properties, this->Device(), this->Capabilities());
  const std::string key = Text(prelude,
                               '\n',
                               Pragmas(properties, this->Device(), this->Capabilities()),
                               WithAttributes(source, properties, this->Device()));
  const auto object = std::make_shared<KernelObject>(
    MakeKernel(*m_Engine,
               name,
               properties,
               key,
               prelude.empty() ? defines : WithCapabilities(defines, this->Capabilities()),
               [&]
               {
                 return (prelude.empty() ? "" : ExpandIncludes("Common.clh") + ExpandIncludes(prelude + ".cl")) +
                        "#line 1 \"source\"\n" + source;
               }));
  return Checked({ *this, name, properties, object }, *m_Engine);
}

OpenCLArgument::OpenCLArgument(const OpenCLBuffer & buffer)
  : OpenCLArgument(buffer.GetMemoryId())
{
  m_Buffer = buffer;
}

OpenCLArgument::OpenCLArgument(OpenCLLocalMemory memory)
  : m_LocalBytes(memory.Bytes)
{
}

OpenCLArgument::OpenCLArgument(bool flag)
  : OpenCLArgument(static_cast<cl_int>(flag))
{
}

OpenCLArgument::OpenCLArgument(const Scalar & value)
  : OpenCLArgument(WithType(value.Type(), [&](auto zero) { return OpenCLArgument(value.As<decltype(zero)>()); }))
{
}

const std::string & OpenCLKernel::GetName() const
{
  return m_State->Name;
}

cl_kernel OpenCLKernel::GetKernelId() const
{
  return m_State->Object->Id.get();
}

void OpenCLKernel::Launch(const OpenCLRange & range, const std::vector<OpenCLArgument> & arguments) const
{
  EnterDriver();
  const KernelState & state = *m_State;
  const KernelObject & object = *state.Object;
  const Queue & queue = state.Target;
  if (queue.m_Engine->Counts->IsRehearsing)
  {
    return;
  }
  if (arguments.size() != object.ArgumentCount)
  {
    throw OpenCLArgumentError(Text(
      "The kernel ", state.Name, " takes ", object.ArgumentCount, " arguments, but was given ", arguments.size(), "."));
  }
  const OpenCLRange resolved = ResolveRange(state.Name, range, state.Properties, queue.Device(), object.GroupLimit);
  for (cl_uint i = 0; i < object.ArgumentCount; ++i)
  {
    const OpenCLArgument & argument = arguments[i];
    const bool isLocal = argument.m_Bytes.empty();
    const std::size_t size = isLocal ? argument.m_LocalBytes : argument.m_Bytes.size();
    if (isLocal && size > queue.Capabilities().LocalMemory)
    {
      throw OpenCLUnsupportedError(Text("The kernel ",
                                        state.Name,
                                        " asks for ",
                                        size,
                                        " bytes of local memory, but ",
                                        queue.Device(),
                                        " has ",
                                        queue.Capabilities().LocalMemory,
                                        "."));
    }
    const cl_int code = clSetKernelArg(object.Id.get(), i, size, isLocal ? nullptr : argument.m_Bytes.data());
    if (code == CL_INVALID_ARG_SIZE || code == CL_INVALID_ARG_VALUE || code == CL_INVALID_MEM_OBJECT)
    {
      throw OpenCLArgumentError(Text("Argument ",
                                     i + 1,
                                     " of the kernel ",
                                     state.Name,
                                     ", a value of ",
                                     size,
                                     " bytes, does not match its parameter's type."),
                                code);
    }
    Check(code, "set a kernel's argument");
  }

  const OpenCLSize & total = resolved.GetGlobalSize();
  const std::size_t local[] = { resolved.GetLocalSize()[0], resolved.GetLocalSize()[1], resolved.GetLocalSize()[2] };
  const std::size_t step = state.ItemsPerLaunch != 0 ? state.ItemsPerLaunch : total[0];
  Ledger & ledger = *queue.m_Engine->Counts;
  for (std::size_t first = 0; first < total[0] && total.GetNumberOfItems() > 0; first += step)
  {
    if (first > 0 && (queue.m_Engine->IsCpu || first / step % GpuPartsPerWait == 0))
    {
      queue.Finish();
      Interruption::Check();
    }
    else if (first > 0)
    {
      // A driver may hand the device all that is queued as one job, and the watchdog times that.
      Check(clFlush(queue.m_Id.get()), "start a kernel");
    }
    const std::size_t offset[] = { first, 0, 0 };
    const std::size_t global[] = { std::min(step, total[0] - first), total[1], total[2] };
    const auto turn = queue.m_Engine->IsPocl
                        ? AwaitClashingLaunches(state.Name, queue.m_Id, { global[0], global[1], global[2], first })
                        : std::unique_lock<std::mutex>();
    const bool isTimed = ledger.IsProfiling;
    const auto enqueue = [&](cl_command_queue id)
    {
      cl_event event = nullptr;
      const cl_int code = clEnqueueNDRangeKernel(id,
                                                 object.Id.get(),
                                                 total.GetDimension(),
                                                 first > 0 ? offset : nullptr,
                                                 global,
                                                 local,
                                                 0,
                                                 nullptr,
                                                 isTimed ? &event : nullptr);
      if (code != CL_SUCCESS)
      {
        RequireGroupFits(state, object.GroupLimit, *queue.m_Engine);
        Check(code, Text("launch the kernel ", state.Name).c_str());
      }
      ++ledger.Launches;
      return isTimed ? Own(event, clReleaseEvent) : nullptr;
    };
    if (const auto event = isTimed ? queue.m_Engine->Timed(queue.m_Id.get(), enqueue) : enqueue(queue.m_Id.get()))
    {
      const std::lock_guard lock(ledger.EventMutex);
      ledger.Events.push_back(Access::Event(event, state.Name, queue.m_Label));
    }
  }
}

void OpenCLEvent::Wait() const
{
  EnterDriver();
  cl_event id = m_Id.get();
  Check(clWaitForEvents(1, &id), "wait for a kernel");
}

std::uint64_t OpenCLEvent::GetStartTime() const
{
  return EventTime(*this, CL_PROFILING_COMMAND_START);
}

std::uint64_t OpenCLEvent::GetEndTime() const
{
  return EventTime(*this, CL_PROFILING_COMMAND_END);
}

double OpenCLEvent::GetMilliseconds() const
{
  return static_cast<double>(this->GetEndTime() - this->GetStartTime()) * 1e-6;
}
} // namespace itk
