#include "LastWords.h"

#ifndef _WIN32
#include <array>
#include <csignal>
#include <unistd.h>
#endif

namespace itkcl
{
#ifdef _WIN32
LastWords::LastWords(const std::string & /*message*/) {}
LastWords::~LastWords() = default;
#else
namespace
{
constexpr std::array Crashes{ SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL };
std::array<struct sigaction, Crashes.size()> earlier;
const std::string * line = nullptr;
int standardError = -1;

extern "C" void OnCrash(int /*signal*/)
{
  [[maybe_unused]] const ssize_t written = write(standardError, line->data(), line->size());
  _exit(1);
}
} // namespace

LastWords::LastWords(const std::string & message)
  : m_Line("itkcl: " + message + "\n")
{
  line = &m_Line;
  standardError = dup(STDERR_FILENO);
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
}

LastWords::~LastWords()
{
  for (std::size_t i = 0; i < Crashes.size(); ++i)
  {
    sigaction(Crashes[i], &earlier[i], nullptr);
  }
  close(standardError);
}
#endif
} // namespace itkcl
