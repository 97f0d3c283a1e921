#include "itkOpenCLDriver.h"

#include <atomic>
#include <cstdlib>
#include <mutex>

#if __has_include(<pthread.h>) && !defined(_WIN32)
#include <pthread.h>
#define ITKCL_HAS_FORK
#endif

namespace itk
{
OpenCLError::OpenCLError(const std::string & description, cl_int code)
  : ExceptionObject(std::string(), 0, description, std::string())
  , m_Code(code)
{
}

namespace ocl::detail
{
namespace
{
std::atomic<bool> isForkedChild{ false };
std::atomic<bool> isExiting{ false };
std::atomic<bool> distrustsFinish{ false };

const char * NameOf(cl_int code)
{
#define ITKCL_CODE(name)                                                                                               \
  case name:                                                                                                           \
    return #name
  switch (code)
  {
    ITKCL_CODE(CL_DEVICE_NOT_FOUND);
    ITKCL_CODE(CL_DEVICE_NOT_AVAILABLE);
    ITKCL_CODE(CL_COMPILER_NOT_AVAILABLE);
    ITKCL_CODE(CL_MEM_OBJECT_ALLOCATION_FAILURE);
    ITKCL_CODE(CL_OUT_OF_RESOURCES);
    ITKCL_CODE(CL_OUT_OF_HOST_MEMORY);
    ITKCL_CODE(CL_PROFILING_INFO_NOT_AVAILABLE);
    ITKCL_CODE(CL_BUILD_PROGRAM_FAILURE);
    ITKCL_CODE(CL_MAP_FAILURE);
    ITKCL_CODE(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    ITKCL_CODE(CL_DEVICE_PARTITION_FAILED);
    ITKCL_CODE(CL_INVALID_VALUE);
    ITKCL_CODE(CL_INVALID_PLATFORM);
    ITKCL_CODE(CL_INVALID_DEVICE);
    ITKCL_CODE(CL_INVALID_CONTEXT);
    ITKCL_CODE(CL_INVALID_COMMAND_QUEUE);
    ITKCL_CODE(CL_INVALID_MEM_OBJECT);
    ITKCL_CODE(CL_INVALID_BINARY);
    ITKCL_CODE(CL_INVALID_BUILD_OPTIONS);
    ITKCL_CODE(CL_INVALID_KERNEL_NAME);
    ITKCL_CODE(CL_INVALID_ARG_INDEX);
    ITKCL_CODE(CL_INVALID_ARG_VALUE);
    ITKCL_CODE(CL_INVALID_ARG_SIZE);
    ITKCL_CODE(CL_INVALID_KERNEL_ARGS);
    ITKCL_CODE(CL_INVALID_WORK_GROUP_SIZE);
    ITKCL_CODE(CL_INVALID_WORK_ITEM_SIZE);
    ITKCL_CODE(CL_INVALID_OPERATION);
    ITKCL_CODE(CL_INVALID_BUFFER_SIZE);
    ITKCL_CODE(CL_INVALID_GLOBAL_WORK_SIZE);
    ITKCL_CODE(CL_INVALID_DEVICE_PARTITION_COUNT);
    default:
      return "error";
  }
#undef ITKCL_CODE
}
} // namespace

void Check(cl_int code, const char * action)
{
  if (code == CL_SUCCESS)
  {
    return;
  }
  const std::string message = Text("OpenCL failed to ", action, ": ", NameOf(code), " (", code, ").");
  if (code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_RESOURCES || code == CL_OUT_OF_HOST_MEMORY)
  {
    throw OpenCLOutOfMemoryError(message, code);
  }
  throw OpenCLError(message, code);
}

void EnterDriver()
{
  static std::once_flag once;
  std::call_once(once,
                 []
                 {
                   // Loading the drivers first puts our exit handler ahead of theirs.
                   cl_uint platforms = 0;
                   clGetPlatformIDs(0, nullptr, &platforms);
                   static_cast<void>(std::atexit([] { isExiting = true; }));
#ifdef ITKCL_HAS_FORK
                   pthread_atfork(nullptr, nullptr, [] { isForkedChild = true; });
#endif
                 });
  if (isForkedChild)
  {
    throw OpenCLError("OpenCL cannot be used in a process that was forked after its parent had used OpenCL. Fork "
                      "before the first use, or start the child as a new program.");
  }
}

void DistrustFinish()
{
  distrustsFinish = true;
}

cl_int FinishQueue(cl_command_queue queue) noexcept
{
  cl_event marker = nullptr;
  if (!distrustsFinish || clEnqueueMarkerWithWaitList(queue, 0, nullptr, &marker) != CL_SUCCESS)
  {
    return clFinish(queue);
  }
  const cl_int code = clWaitForEvents(1, &marker);
  clReleaseEvent(marker);
  return code;
}

bool MayCallDriver() noexcept
{
  return !isForkedChild && !isExiting;
}
} // namespace ocl::detail
} // namespace itk
