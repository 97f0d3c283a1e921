#include "CrashGuard.h"

#include "Console.h"
#include "Interrupts.h"

#include <atomic>
#include <iostream>
#include <mutex>
#include <set>

#ifndef _WIN32
#include <array>
#include <csignal>
#include <fcntl.h>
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

#ifndef _WIN32
constexpr std::array Crashes{ SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL };
std::array<struct sigaction, Crashes.size()> earlier;

extern "C" void OnCrash(int /*signal*/)
{
  const std::string * const line = ownLine != nullptr ? ownLine : anyLine.load();
  [[maybe_unused]] const ssize_t written = write(ConsoleDescriptor(), line->data(), line->size());
  EndAfterCrash();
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
#ifndef _WIN32
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDERR_FILENO);
  close(nowhere);
  struct sigaction action = {};
  action.sa_handler = OnCrash;
  action.sa_flags = SA_ONSTACK;
  for (std::size_t i = 0; i < Crashes.size(); ++i)
  {
    sigaction(Crashes[i], &action, &earlier[i]);
  }
#endif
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
#ifndef _WIN32
  for (std::size_t i = 0; i < Crashes.size(); ++i)
  {
    sigaction(Crashes[i], &earlier[i], nullptr);
  }
  dup2(ConsoleDescriptor(), STDERR_FILENO);
#endif
}
} // namespace itkcl
