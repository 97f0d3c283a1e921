#include "Console.h"

#include "Messages.h"
#include "itkOpenCLError.h"
#include "itkOpenCLText.h"
#include "itkOutputWindow.h"

#include <algorithm>
#include <cstdio>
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
using namespace itk::ocl::detail;

std::recursive_mutex screen;

/** The progress bar as it is on the screen. */
std::string shown;

void Print(const std::string & text)
{
  [[maybe_unused]] const auto written = write(ConsoleDescriptor(), text.data(), text.size());
}

class WarningPrinter : public itk::OutputWindow
{
public:
  using Self = WarningPrinter;
  using Pointer = itk::SmartPointer<Self>;
  itkFactorylessNewMacro(Self);

  void DisplayText(const char * text) override
  {
    if (const std::lock_guard lock(screen); m_Said.insert(CauseIn(text)).second)
    {
      Say(CauseIn(text));
    }
  }

private:
  std::set<std::string> m_Said;
};
} // namespace

void OpenConsole()
{
#ifdef _WIN32
  SetConsoleOutputCP(CP_UTF8);
#endif
  ConsoleDescriptor();
  itk::OutputWindow::SetInstance(WarningPrinter::New());
}

int ConsoleDescriptor()
{
  static const int descriptor = dup(fileno(stderr));
  return descriptor;
}

void Say(const std::string & message)
{
  const std::lock_guard lock(screen);
  ClearProgress();
  Print("itkcl: " + message + '\n');
}

int SayFailure(const std::exception & error)
{
  Say(MessageOf(error));
  return dynamic_cast<const itk::OpenCLArgumentError *>(&error) != nullptr ? 2 : 1;
}

bool ShowProgress(double fraction, const std::string & activity)
{
  constexpr std::size_t width = 30;
  static const bool isTerminal = isatty(ConsoleDescriptor()) != 0;
  const auto filled = static_cast<std::size_t>(std::clamp(fraction, 0.0, 1.0) * width);
  std::string bar = Text('[',
                         std::string(filled, '#'),
                         std::string(width - filled, '.'),
                         "] ",
                         static_cast<int>(100 * fraction),
                         "% ",
                         activity);
  if (const std::lock_guard lock(screen); isTerminal && bar != shown)
  {
    Print('\r' + bar + std::string(shown.size() - std::min(shown.size(), bar.size()), ' '));
    shown = std::move(bar);
  }
  return isTerminal;
}

void ClearProgress()
{
  if (const std::lock_guard lock(screen); !shown.empty())
  {
    Print('\r' + std::string(shown.size(), ' ') + '\r');
    shown.clear();
  }
}
} // namespace itkcl
