#ifndef Interrupts_h
#define Interrupts_h

#include "AtomicFile.h"

namespace itkcl
{
/** From now on, Ctrl-C and termination remove the unfinished outputs and end the process with status 1, whatever it is
 * doing. A file that grows past its limit gives an error, and no signal. An empty message is not said. */
void CatchInterrupts(const std::string & message = "Interrupted. Nothing was written.");

/** Does the same with no message. A signal handler may call it. */
[[noreturn]] void EndAfterCrash();

/** Gives the outputs their names, unless an interrupt or a crash has come. */
void Commit(const std::vector<const AtomicFile *> & outputs);

/** The same at the end of the work. An interrupt comes too late after this. */
void Finish(const std::vector<const AtomicFile *> & outputs);

/** Ends the process without running destructors. A driver's compiler may still be at work on another thread, and would
 * crash once its static objects are gone. */
[[noreturn]] void Leave(int status);
} // namespace itkcl

#endif
