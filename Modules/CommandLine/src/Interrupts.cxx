#include "Interrupts.h"

#include "Console.h"

#include <atomic>
#include <csignal>
#include <thread>

namespace itkcl
{
namespace
{
using namespace std::chrono_literals;

enum State
{
  Running,
  Interrupted,
  Crashed,
  Finishing
};

std::atomic<State> state{ Running };

bool Enter(State next)
{
  State expected = Running;
  return state.compare_exchange_strong(expected, next);
}

extern "C" void OnInterrupt(int /*signal*/)
{
  Enter(Interrupted);
}

void Watch()
{
  while (state == Running)
  {
    std::this_thread::sleep_for(20ms);
  }
  if (state != Finishing)
  {
    ScratchFolder::RemoveAll(
      []
      {
        state == Interrupted ? Say("Interrupted. Nothing was written.") : void();
        std::_Exit(1);
      });
  }
}

[[noreturn]] void WaitForWatcher(std::chrono::seconds most)
{
  std::this_thread::sleep_for(most);
  std::_Exit(1);
}
} // namespace

void CatchInterrupts()
{
  std::vector signals{ SIGINT, SIGTERM };
#ifndef _WIN32
  signals.push_back(SIGHUP);
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
#endif
  for (const int signal : signals)
  {
    // As under nohup.
    if (std::signal(signal, OnInterrupt) == SIG_IGN)
    {
      static_cast<void>(std::signal(signal, SIG_IGN));
    }
  }
  std::thread(Watch).detach();
}

void EndAfterCrash()
{
  // The watcher may need a lock that the crash has left taken.
  Enter(Crashed);
  WaitForWatcher(2s);
}

void Finish(const std::vector<const AtomicFile *> & outputs)
{
  Enter(Finishing) || state == Finishing ? AtomicFile::Commit(outputs) : WaitForWatcher(600s);
}
} // namespace itkcl
