#include "itkOpenCLPoclLaunches.h"

#include <map>
#include <optional>

namespace itk::ocl::detail
{
namespace
{
using WeakQueue = Handle<cl_command_queue>::weak_type;

struct Launches
{
  std::mutex Mutex;

  /** By kernel, the queues that may still be running it, and over what range; no value stands for several. */
  std::map<std::string, std::map<WeakQueue, std::optional<LaunchShape>, std::owner_less<>>> Running;
};
} // namespace

std::unique_lock<std::mutex> AwaitClashingLaunches(const std::string & kernel,
                                                   const Handle<cl_command_queue> & queue,
                                                   const LaunchShape & shape)
{
  static auto * const launches = new Launches;
  std::unique_lock lock(launches->Mutex);
  auto & running = launches->Running[kernel];
  for (auto entry = running.begin(); entry != running.end();)
  {
    const Handle<cl_command_queue> other = entry->first.lock();
    const bool clashes = other && other != queue && entry->second != shape;
    if (clashes)
    {
      FinishQueue(other.get());
    }
    entry = clashes || !other ? running.erase(entry) : std::next(entry);
  }
  auto & own = running.try_emplace(queue, shape).first->second;
  own = own == shape ? own : std::nullopt;
  return lock;
}
} // namespace itk::ocl::detail
