#ifndef LastWords_h
#define LastWords_h

#include <string>

namespace itkcl
{
/** While it lives, a crash ends the process with this message and status 1. On some damaged files ITK's JPEG and PNG
 * readers jump into a function that has returned, and GDCM aborts. */
class LastWords
{
public:
  explicit LastWords(const std::string & message);
  ~LastWords();
  LastWords(const LastWords &) = delete;
  LastWords & operator=(const LastWords &) = delete;

private:
  std::string m_Line;
};
} // namespace itkcl

#endif
