#ifndef FaultyDriver_h
#define FaultyDriver_h

#include "itkOpenCLApi.h"

namespace test
{
/** While it lives, a mock's functions stand in the default device's ICD table, between the loader and the real driver.
 * They count objects, and fail when told to. */
class FaultyDriver
{
public:
  enum Calls
  {
    /** Those that a driver may refuse for want of memory: allocations, launches and transfers. */
    Demanding,
    All
  };

  FaultyDriver();
  ~FaultyDriver();
  FaultyDriver(const FaultyDriver &) = delete;
  FaultyDriver & operator=(const FaultyDriver &) = delete;

  /** Fails the call with this number, counted from 0; for a lost device also every later one. */
  void Arm(long number, cl_int code, Calls calls, bool isLost = false) const;

  /** True if a call has failed since Arm(). */
  bool Disarm() const;

  /** From now on, new buffers are full of this byte. */
  void Poison(char byte) const;

  /** From now on, kernels take at most this many items in a group, though the device takes more. */
  void LimitGroups(std::size_t items) const;

  /** How many buffers of host memory there have been, and how many of them overlapped another one. */
  long HostBuffers() const;
  long Overlaps() const;

  /** References to buffers, kernels, events, programs, queues and contexts that were taken and not released. */
  long LiveObjects() const;

  /** Of the buffers that were made meanwhile. */
  std::size_t LiveBytes() const;
};
} // namespace test

#endif
