#include "itkOpenCLRunLog.h"

#include "itkOpenCLText.h"

#include <utility>

namespace itk::ocl::detail
{
void RunLog::Watch(ProcessObject & filter, const std::function<std::string()> & where)
{
  const std::string setting = Environment("ITKCL_VERBOSE");
  m_IsOn = !setting.empty() && setting != "0";
  m_IsDeferred = false;
  if (!m_IsOn)
  {
    return;
  }
  m_Where = where();
  if (std::exchange(m_IsWatching, true))
  {
    return;
  }
  filter.AddObserver(StartEvent(), [this](const EventObject &) { m_Start = std::chrono::steady_clock::now(); });
  filter.AddObserver(EndEvent(),
                     [this, &filter](const EventObject &)
                     {
                       if (!m_IsOn)
                       {
                         return;
                       }
                       const std::chrono::duration<double, std::milli> time =
                         std::chrono::steady_clock::now() - m_Start;
                       // One write, so that threads do not mix their lines.
                       std::cerr << Text("itkcl: ",
                                         filter.GetNameOfClass(),
                                         " on ",
                                         m_Where,
                                         ": ",
                                         std::round(time.count() * 100) / 100,
                                         " ms",
                                         m_IsDeferred ? " (work left to the next filter)\n" : "\n");
                     });
}
} // namespace itk::ocl::detail
