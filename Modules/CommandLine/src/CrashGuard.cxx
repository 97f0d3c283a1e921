#include "CrashGuard.h"

#include "Console.h"
#include "Interrupts.h"

#include <iostream>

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
#ifndef _WIN32
constexpr std::array Crashes{ SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL };
std::array<struct sigaction, Crashes.size()> earlier;
const std::string * line = nullptr;

extern "C" void OnCrash(int /*signal*/)
{
  [[maybe_unused]] const ssize_t written = write(ConsoleDescriptor(), line->data(), line->size());
  EndAfterCrash();
}
#endif
} // namespace

CrashGuard::CrashGuard(const std::string & task)
  : m_Line("itkcl: " + task + ": the library of its format has crashed on it.\n")
  , m_Output(std::cout.rdbuf(nullptr))
{
#ifndef _WIN32
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDERR_FILENO);
  close(nowhere);
  line = &m_Line;
  // The crash may have lost the stack.
  static std::array<char, 1 << 16> memory;
  stack_t stack{};
  stack.ss_sp = memory.data();
  stack.ss_size = memory.size();
  sigaltstack(&stack, nullptr);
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
  std::cout.rdbuf(m_Output);
#ifndef _WIN32
  for (std::size_t i = 0; i < Crashes.size(); ++i)
  {
    sigaction(Crashes[i], &earlier[i], nullptr);
  }
  dup2(ConsoleDescriptor(), STDERR_FILENO);
#endif
}
} // namespace itkcl
