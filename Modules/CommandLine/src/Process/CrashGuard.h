#ifndef CrashGuard_h
#define CrashGuard_h

#include <string>

namespace itkcl
{
/** Lives while a format's library runs that may print, or crash on a damaged file, as GDCM does. What is printed is
 * dropped, since a failure gets one message. A crash ends the process with status 1 and a message that begins with
 * `task`, such as "Cannot read a.dcm". Several threads may each have one. */
class CrashGuard
{
public:
  explicit CrashGuard(const std::string & task);
  ~CrashGuard();
  CrashGuard(const CrashGuard &) = delete;
  CrashGuard & operator=(const CrashGuard &) = delete;

private:
  std::string m_Line;
};
} // namespace itkcl

#endif
