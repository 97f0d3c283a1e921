#include "Console.h"

#include "itkOpenCLError.h"
#include "itkOpenCLText.h"
#include "itkOutputWindow.h"

#include <csignal>
#include <cstdio>
#include <filesystem>
#include <regex>
#include <set>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace itkcl
{
namespace
{
using namespace itk::ocl::detail;

volatile std::sig_atomic_t interrupted = 0;

/** The progress bar as it is on the screen. */
std::string shown;

/** ITK writes "ERROR: In file, line 1\nClass (0x1234): cause". */
std::string Cause(const std::string & text)
{
  const std::size_t address = text.find("): ", text.find("(0x"));
  return WithoutSourceNames(address == std::string::npos ? text : text.substr(address + 3));
}

class WarningPrinter : public itk::OutputWindow
{
public:
  using Self = WarningPrinter;
  using Pointer = itk::SmartPointer<Self>;
  itkFactorylessNewMacro(Self);

  void DisplayText(const char * text) override
  {
    if (m_Said.insert(Cause(text)).second)
    {
      Say(Cause(text));
    }
  }

private:
  std::set<std::string> m_Said;
};

extern "C" void OnInterrupt(int signal)
{
  interrupted = 1;
  static_cast<void>(std::signal(signal, SIG_DFL));
}
} // namespace

void Say(const std::string & message)
{
  ClearProgress();
  std::cerr << "itkcl: " << message << '\n';
}

std::string WithoutSourceNames(const std::string & text)
{
  static const std::regex sourceName(R"(::|ImageIO|\.(c|h|cxx|hxx)\b|^\[nrrd\]|^\w+[A-Z]\w*:$|^(Read)?:$|^MET_Read$)");
  std::vector<std::string> words = Words(text);
  words.erase(std::remove_if(words.begin(),
                             words.end(),
                             [](const std::string & word) { return std::regex_search(word, sourceName); }),
              words.end());
  return Join(words, " ");
}

std::string MessageOf(const std::exception & error)
{
  if (dynamic_cast<const itk::ProcessAborted *>(&error) != nullptr)
  {
    return "Interrupted. Nothing was written.";
  }
  if (dynamic_cast<const std::bad_alloc *>(&error) != nullptr ||
      dynamic_cast<const itk::MemoryAllocationError *>(&error) != nullptr)
  {
    return "The host has run out of memory. Use a format that streams (.mha, .nii) and more --divisions.";
  }
  if (const auto * fromFiles = dynamic_cast<const std::filesystem::filesystem_error *>(&error))
  {
    return fromFiles->code().message() + ".";
  }
  const auto * fromItk = dynamic_cast<const itk::ExceptionObject *>(&error);
  return fromItk == nullptr || dynamic_cast<const itk::OpenCLError *>(&error) != nullptr
           ? error.what()
           : Cause(fromItk->GetDescription());
}

void ShortenWarnings()
{
  itk::OutputWindow::SetInstance(WarningPrinter::New());
}

void ShowProgress(double fraction, const std::string & activity)
{
  constexpr std::size_t width = 30;
  static const bool isTerminal = isatty(fileno(stderr)) != 0;
  const auto filled = static_cast<std::size_t>(std::clamp(fraction, 0.0, 1.0) * width);
  std::string bar = Text('[',
                         std::string(filled, '#'),
                         std::string(width - filled, '.'),
                         "] ",
                         static_cast<int>(100 * fraction),
                         "% ",
                         activity);
  if (isTerminal && bar != shown)
  {
    std::cerr << '\r' << bar << std::string(shown.size() - std::min(shown.size(), bar.size()), ' ') << std::flush;
    shown = std::move(bar);
  }
}

void ClearProgress()
{
  if (!shown.empty())
  {
    std::cerr << '\r' << std::string(shown.size(), ' ') << '\r' << std::flush;
    shown.clear();
  }
}

void CatchInterrupts()
{
  static_cast<void>(std::signal(SIGINT, OnInterrupt));
  static_cast<void>(std::signal(SIGTERM, OnInterrupt));
}

bool IsInterrupted()
{
  return interrupted != 0;
}
} // namespace itkcl
