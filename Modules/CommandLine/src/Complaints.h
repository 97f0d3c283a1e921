#ifndef Complaints_h
#define Complaints_h

#include <array>
#include <sstream>

namespace itkcl
{
/** While it lives, collects what the formats' libraries print. Some tell of damage in no other way, and the others
 * would add their lines to the one message that a failure gets. ITK's own warnings are passed on at its end. */
class Complaints
{
public:
  Complaints();
  ~Complaints();
  Complaints(const Complaints &) = delete;
  Complaints & operator=(const Complaints &) = delete;

  /** The lines so far that are no warnings, as one. */
  std::string Errors();

private:
  std::ostringstream m_Printed;
  std::streambuf * m_Error;
  std::streambuf * m_Output;
  std::array<int, 2> m_Pipe{ -1, -1 };
  int m_SavedError = -1;
};
} // namespace itkcl

#endif
