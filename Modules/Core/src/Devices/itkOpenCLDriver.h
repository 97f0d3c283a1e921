#ifndef itkOpenCLDriver_h
#define itkOpenCLDriver_h

// Calling the driver: error checks, owning handles, and the times at which it must not be called.

#include "itkOpenCLError.h"
#include "itkOpenCLText.h"

#include <memory>

namespace itk::ocl::detail
{
/** Throws for any code but success, as OpenCLOutOfMemoryError where a smaller request could work. */
void Check(cl_int code, const char * action);

/** Call before using the driver. Throws in a child forked after the first use, where the driver would hang. */
void EnterDriver();

/** False in such a child, and once the process is exiting: the driver may be gone by then. */
bool MayCallDriver() noexcept;

/** clFinish(). That of Mesa's rusticl does not wait for work that has been flushed, so once DistrustFinish() has been
 * called, this waits for a marker instead. */
cl_int FinishQueue(cl_command_queue queue) noexcept;
void DistrustFinish();

template <typename TId>
using Handle = std::shared_ptr<std::remove_pointer_t<TId>>;

/** Takes over one reference. */
template <typename TId>
Handle<TId> Own(TId id, cl_int(CL_API_CALL * release)(TId))
{
  return Handle<TId>(id,
                     [release](TId owned)
                     {
                       if (owned != nullptr && MayCallDriver())
                       {
                         release(owned);
                       }
                     });
}

/** Calls a clCreate function, whose last parameter is the error code, and owns the result. */
template <typename TId, typename TCreate, typename... TArguments>
Handle<TId> Create(const char * action, cl_int(CL_API_CALL * release)(TId), TCreate create, TArguments... arguments)
{
  cl_int code = CL_SUCCESS;
  TId id = create(arguments..., &code);
  Check(code, action);
  return Own(id, release);
}

/** Calls a clGet...Info function for a text. Padding and the terminator are removed. */
template <typename TQuery, typename... TArguments>
std::string QueryString(const char * action, TQuery query, TArguments... arguments)
{
  std::size_t size = 0;
  Check(query(arguments..., 0, nullptr, &size), action);
  std::string text(size + 1, '\0');
  if (size > 0)
  {
    Check(query(arguments..., size, text.data(), nullptr), action);
  }
  text.erase(text.find('\0'));
  text.erase(text.find_last_not_of(" \n") + 1);
  return text.erase(0, text.find_first_not_of(' '));
}
} // namespace itk::ocl::detail

#endif
