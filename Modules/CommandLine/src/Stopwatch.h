#ifndef Stopwatch_h
#define Stopwatch_h

#include <chrono>

namespace itkcl
{
/** Wall time since it was made. */
class Stopwatch
{
public:
  double Milliseconds() const { return std::chrono::duration<double, std::milli>(Clock::now() - m_Start).count(); }

private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point m_Start = Clock::now();
};
} // namespace itkcl

#endif
