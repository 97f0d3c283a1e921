#include "CrashGuard.h"

#include "Console.h"
#include "Interrupts.h"

#include <array>
#include <atomic>
#include <csignal>
#include <fcntl.h>
#include <iostream>
#include <mutex>
#include <set>

#ifdef _WIN32
#include "itkWindows.h"
#include <io.h>
#else
#include <unistd.h>
#endif

namespace itkcl
{
namespace
{
/** The lines of the guards that live. The first diverts the process's output and signals, and the last restores them.
 */
std::mutex guardsMutex;
std::set<const std::string *> guarded;
std::streambuf * standardOutput = nullptr;

/** This thread's line, and one for a crash on a thread that a library has started. */
thread_local const std::string * ownLine = nullptr;
std::atomic<const std::string *> anyLine{ nullptr };

extern "C" void OnCrash(int /*signal*/)
{
  const std::string * const line = ownLine != nullptr ? ownLine : anyLine.load();
  [[maybe_unused]] const auto written = write(ConsoleDescriptor(), line->data(), line->size());
  EndAfterCrash();
}

#ifdef _WIN32
constexpr const char * Nowhere = "NUL";

void CatchCrashes(bool isOn)
{
  const auto onFault = [](EXCEPTION_POINTERS *) -> LONG
  {
    OnCrash(SIGSEGV);
    return EXCEPTION_EXECUTE_HANDLER;
  };
  static LPTOP_LEVEL_EXCEPTION_FILTER earlier = nullptr;
  earlier = SetUnhandledExceptionFilter(isOn ? +onFault : earlier);
  static_cast<void>(std::signal(SIGABRT, isOn ? OnCrash : SIG_DFL));
}
#else
constexpr const char * Nowhere = "/dev/null";

void CatchCrashes(bool isOn)
{
  constexpr std::array crashes{ SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL };
  static std::array<struct sigaction, crashes.size()> earlier;
  struct sigaction action = {};
  action.sa_handler = OnCrash;
  action.sa_flags = SA_ONSTACK;
  for (std::size_t i = 0; i < crashes.size(); ++i)
  {
    isOn ? sigaction(crashes[i], &action, &earlier[i]) : sigaction(crashes[i], &earlier[i], nullptr);
  }
}
#endif
} // namespace

CrashGuard::CrashGuard(const std::string & task)
  : m_Line("itkcl: " + task + ": the library of its format has crashed on it.\n")
{
  const std::lock_guard lock(guardsMutex);
  guarded.insert(&m_Line);
  anyLine = ownLine = &m_Line;
#ifndef _WIN32
  // The crash may have lost the stack.
  static thread_local std::vector<char> memory(std::size_t{ 1 } << 16);
  stack_t stack{};
  stack.ss_sp = memory.data();
  stack.ss_size = memory.size();
  sigaltstack(&stack, nullptr);
#endif
  if (guarded.size() > 1)
  {
    return;
  }
  standardOutput = std::cout.rdbuf(nullptr);
  const int nowhere = open(Nowhere, O_WRONLY);
  dup2(nowhere, fileno(stderr));
  close(nowhere);
  CatchCrashes(true);
}

CrashGuard::~CrashGuard()
{
  const std::lock_guard lock(guardsMutex);
  guarded.erase(&m_Line);
  ownLine = nullptr;
  if (!guarded.empty())
  {
    anyLine = *guarded.begin();
    return;
  }
  std::cout.rdbuf(standardOutput);
  CatchCrashes(false);
  // Windows buffers a standard error that is no console.
  static_cast<void>(std::fflush(stderr));
  dup2(ConsoleDescriptor(), fileno(stderr));
}
} // namespace itkcl
