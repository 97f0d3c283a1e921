#ifndef Console_h
#define Console_h

#include <exception>
#include <string>

// What itkcl says on standard error, and how it is interrupted.
namespace itkcl
{
/** Prints a line, in place of the progress bar if there is one. */
void Say(const std::string & message);

/** Another library's message on one line, without the names of its functions and source files. */
std::string WithoutSourceNames(const std::string & text);

/** An exception's cause, without ITK's source paths, class names and addresses. */
std::string MessageOf(const std::exception & error);

/** Makes ITK print each warning once, and in the same way. */
void ShortenWarnings();

/** Draws the progress bar, if standard error is a terminal. */
void ShowProgress(double fraction, const std::string & activity);
void ClearProgress();

/** From now on, Ctrl-C and termination only make IsInterrupted() true. A second one ends the process. */
void CatchInterrupts();
bool IsInterrupted();
} // namespace itkcl

#endif
