#include "Complaints.h"

#include "itkOpenCLText.h"

#include <cerrno>
#include <exception>
#include <iostream>

#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#endif

namespace itkcl
{
using namespace itk::ocl::detail;

namespace
{
bool IsOurs(const std::string & line)
{
  return line.find("itkcl: ") != std::string::npos;
}
} // namespace

Complaints::Complaints()
  : m_Error(std::cerr.rdbuf(m_Printed.rdbuf()))
  , m_Output(std::cout.rdbuf(m_Printed.rdbuf()))
{
#ifndef _WIN32
  // Libraries in C write to the descriptor. What the pipe cannot hold is dropped, so that they never block.
  if (pipe(m_Pipe.data()) == 0)
  {
    fcntl(m_Pipe[0], F_SETFL, O_NONBLOCK);
    fcntl(m_Pipe[1], F_SETFL, O_NONBLOCK);
    m_SavedError = dup(STDERR_FILENO);
    dup2(m_Pipe[1], STDERR_FILENO);
  }
#endif
}

Complaints::~Complaints()
{
#ifndef _WIN32
  if (m_Pipe[0] >= 0)
  {
    dup2(m_SavedError, STDERR_FILENO);
    for (const int descriptor : { m_SavedError, m_Pipe[0], m_Pipe[1] })
    {
      close(descriptor);
    }
  }
#endif
  std::cerr.rdbuf(m_Error);
  std::cout.rdbuf(m_Output);
  for (const std::string & line : Split(m_Printed.str(), '\n'))
  {
    if (IsOurs(line) && std::uncaught_exceptions() == 0)
    {
      std::cerr << line << '\n';
    }
  }
}

std::string Complaints::Errors()
{
#ifndef _WIN32
  std::array<char, 4096> buffer{};
  for (ssize_t count = 0; m_Pipe[0] >= 0 && (count = read(m_Pipe[0], buffer.data(), buffer.size())) > 0;)
  {
    m_Printed.write(buffer.data(), count);
  }
#endif
  std::string errors;
  for (const std::string & line : Split(m_Printed.str(), '\n'))
  {
    errors += IsOurs(line) || Lowercase(line).find("warning") != std::string::npos ? "" : line + " ";
  }
  return Join(Words(errors), " ");
}
} // namespace itkcl
