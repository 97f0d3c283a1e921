#include "Interrupts.h"

#include "Console.h"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <iostream>
#include <thread>

#ifdef _WIN32
#include "itkWindows.h"
#endif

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

[[noreturn]] void EndProcess(int status)
{
#ifdef _WIN32
  // There _Exit still runs the destructors of each DLL, which may wait for the threads that it has just ended.
  TerminateProcess(GetCurrentProcess(), status);
#endif
  std::_Exit(status);
}

bool Enter(State next)
{
  State expected = Running;
  return state.compare_exchange_strong(expected, next);
}

extern "C" void OnInterrupt(int /*signal*/)
{
  Enter(Interrupted);
}

void Watch(const std::string & message)
{
  while (state == Running)
  {
    std::this_thread::sleep_for(20ms);
  }
  if (state != Finishing)
  {
    ScratchFolder::RemoveAll(
      [&]
      {
        state == Interrupted && !message.empty() ? Say(message) : void();
        EndProcess(1);
      });
  }
}

[[noreturn]] void WaitForWatcher(std::chrono::seconds most)
{
  std::this_thread::sleep_for(most);
  EndProcess(1);
}
} // namespace

void CatchInterrupts(const std::string & message)
{
  std::vector signals{ SIGINT, SIGTERM };
#ifndef _WIN32
  signals.push_back(SIGHUP);
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
#endif
  // A signal that is ignored, as under nohup, stays so.
  const auto isIgnored = [](int signal)
  { return std::signal(signal, OnInterrupt) == SIG_IGN && std::signal(signal, SIG_IGN) != SIG_ERR; };
  signals.erase(std::remove_if(signals.begin(), signals.end(), isIgnored), signals.end());
#ifndef _WIN32
  // A driver's compiler installs handlers of its own, under which a second signal kills. So no later thread takes one.
  sigset_t blocked;
  sigemptyset(&blocked);
  for (const int signal : signals)
  {
    sigaddset(&blocked, signal);
  }
  pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
  std::thread(
    [blocked]
    {
      if (int signal = 0; sigwait(&blocked, &signal) == 0)
      {
        OnInterrupt(signal);
      }
    })
    .detach();
#endif
  std::thread(Watch, message).detach();
}

void Leave(int status)
{
  std::cout.flush();
  ScratchFolder::RemoveAll([status] { EndProcess(status); });
  std::abort();
}

void EndAfterCrash()
{
  // The watcher may need a lock that the crash has left taken.
  Enter(Crashed);
  WaitForWatcher(2s);
}

void Commit(const std::vector<const AtomicFile *> & outputs)
{
  state == Running || state == Finishing ? AtomicFile::Commit(outputs) : WaitForWatcher(600s);
}

void Finish(const std::vector<const AtomicFile *> & outputs)
{
  Enter(Finishing);
  Commit(outputs);
}
} // namespace itkcl
