#ifndef Console_h
#define Console_h

#include <string>

// What itkcl says on standard error.
namespace itkcl
{
/** Makes ITK print each warning once, and as Say() does. Call it first. */
void OpenConsole();

/** Standard error as it was at the start, which a CrashGuard does not silence. */
int ConsoleDescriptor();

/** Prints a line, in place of the progress bar if there is one. Any thread may call it. */
void Say(const std::string & message);

/** Says an error's cause, and gives the exit status for it. */
int SayFailure(const std::exception & error);

/** Draws the progress bar, and returns true, if standard error is a terminal. */
bool ShowProgress(double fraction, const std::string & activity);
void ClearProgress();
} // namespace itkcl

#endif
