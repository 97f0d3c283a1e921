#include "Supervisor.h"

#include "Console.h"
#include "Interrupts.h"

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <mutex>

#ifndef _WIN32
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace itkcl
{
#ifdef _WIN32
std::optional<int> Supervise(const std::function<void(const Notify & send)> & work, const Notify & receive)
{
  CatchInterrupts("Interrupted.");
  std::mutex mutex;
  work(
    [&](std::size_t item, Outcome outcome, const std::string & text)
    {
      const std::lock_guard lock(mutex);
      receive(item, outcome, text);
    });
  return 0;
}
#else
namespace
{
/** The item, its outcome, and the length of the text that follows. */
using NoteHeader = std::array<std::size_t, 3>;

std::atomic<pid_t> child{ 0 };
std::atomic<bool> wasInterrupted{ false };

extern "C" void PassOn(int signal)
{
  wasInterrupted = true;
  if (const pid_t target = child; target > 0)
  {
    kill(target, signal);
  }
}

/** The child is born with interrupts blocked, so none is lost before it can catch them. */
pid_t ForkPassingInterrupts()
{
  sigset_t interrupts;
  sigemptyset(&interrupts);
  for (const int signal : { SIGINT, SIGTERM, SIGHUP })
  {
    if (std::signal(signal, PassOn) == SIG_IGN)
    {
      static_cast<void>(std::signal(signal, SIG_IGN));
    }
    sigaddset(&interrupts, signal);
  }
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  sigset_t before;
  pthread_sigmask(SIG_BLOCK, &interrupts, &before);
  const pid_t born = wasInterrupted ? -1 : fork();
  if (born != 0)
  {
    child = born;
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
  }
  return born;
}

[[noreturn]] void WorkAsChild(const std::function<void(const Notify & send)> & work, std::FILE * notes)
{
  CatchInterrupts("");
  std::mutex mutex;
  try
  {
    work(
      [&](std::size_t item, Outcome outcome, const std::string & text)
      {
        const NoteHeader header{ item, static_cast<std::size_t>(outcome), text.size() };
        const std::lock_guard lock(mutex);
        if (std::fwrite(header.data(), sizeof(header), 1, notes) != 1 ||
            std::fwrite(text.data(), 1, text.size(), notes) != text.size() || std::fflush(notes) != 0)
        {
          // The parent has been killed.
          Leave(1);
        }
      });
    Leave(0);
  }
  catch (const std::exception & error)
  {
    Leave(SayFailure(error));
  }
}
} // namespace

std::optional<int> Supervise(const std::function<void(const Notify & send)> & work, const Notify & receive)
{
  std::array<int, 2> ends{};
  const pid_t born = pipe(ends.data()) == 0 ? ForkPassingInterrupts() : -1;
  if (born < 0)
  {
    return wasInterrupted ? std::nullopt
                          : throw std::system_error(errno, std::generic_category(), "Cannot start a process");
  }
  close(ends[born == 0 ? 0 : 1]);
  if (born == 0)
  {
    // A driver may start a linker.
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    WorkAsChild(work, fdopen(ends[1], "wb"));
  }
  std::FILE * const notes = fdopen(ends[0], "rb");
  for (NoteHeader header; std::fread(header.data(), sizeof(header), 1, notes) == 1;)
  {
    std::string text(header[2], '\0');
    text.resize(std::fread(text.data(), 1, text.size(), notes));
    receive(header[0], static_cast<Outcome>(header[1]), text);
  }
  static_cast<void>(std::fclose(notes));
  int status = 0;
  child = 0;
  waitpid(born, &status, 0);
  return wasInterrupted ? std::nullopt : std::optional(WIFEXITED(status) ? WEXITSTATUS(status) : 1);
}
#endif
} // namespace itkcl
