#include "Commands.h"
#include "Interrupts.h"
#include "Job.h"

#include <iostream>

namespace itkcl
{
void Run(const RunOptions & options)
{
  Job job(options, ParseSteps(options.Steps));
  // Freeing the images and the device's context one by one takes a tenth of a short run.
  if (std::cout << job.Run() << std::flush)
  {
    Leave(0);
  }
}
} // namespace itkcl
