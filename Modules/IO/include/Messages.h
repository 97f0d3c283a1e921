#ifndef Messages_h
#define Messages_h

#include <exception>
#include <string>

namespace itkcl
{
/** One of ITK's messages on one line, without source paths, class names and addresses. */
std::string CauseIn(const std::string & text);

/** An exception's cause, for a user. */
std::string MessageOf(const std::exception & error);
} // namespace itkcl

#endif
