#ifndef Supervisor_h
#define Supervisor_h

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace itkcl
{
/** What has become of one of many items of work. */
enum class Outcome : std::uint8_t
{
  Waiting,
  Started,
  Done,
  Skipped,
  Failed
};

using Notify = std::function<void(std::size_t item, Outcome outcome, const std::string & text)>;

/** Runs `work` in a child process, where the system can fork, so that this one outlives its crash. The work may send
 * notes from any thread, and `receive` gets them here, one at a time. Interrupts are passed on. It gives the child's
 * exit status, or nothing after an interrupt. This process must have started no thread and no device. */
std::optional<int> Supervise(const std::function<void(const Notify & send)> & work, const Notify & receive);
} // namespace itkcl

#endif
