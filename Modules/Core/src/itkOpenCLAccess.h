#ifndef itkOpenCLAccess_h
#define itkOpenCLAccess_h

#include "itkOpenCLContext.h"

namespace itk::ocl::detail
{
/** The library's way into the private parts of its public handles. */
struct Access
{
  static const std::shared_ptr<Allocation> & Of(const OpenCLBuffer & buffer) { return buffer.m_Allocation; }
  static ContextState & Of(const OpenCLContext & context) { return *context.m_State; }

  static OpenCLBuffer Buffer(std::shared_ptr<Allocation> allocation)
  {
    OpenCLBuffer buffer;
    buffer.m_Allocation = std::move(allocation);
    return buffer;
  }

  static OpenCLKernel Kernel(std::shared_ptr<KernelState> state)
  {
    OpenCLKernel kernel;
    kernel.m_State = std::move(state);
    return kernel;
  }

  static OpenCLEvent Event(std::shared_ptr<std::remove_pointer_t<cl_event>> id, std::string kernel, std::string label)
  {
    OpenCLEvent event;
    event.m_Id = std::move(id);
    event.m_KernelName = std::move(kernel);
    event.m_Label = std::move(label);
    return event;
  }

  static OpenCLContext::Pointer Context(std::unique_ptr<ContextState> state);
};
} // namespace itk::ocl::detail

#endif
