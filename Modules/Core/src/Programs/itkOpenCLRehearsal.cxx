#include "itkOpenCLRehearsal.h"

#include "itkOpenCLAccess.h"
#include "itkOpenCLEngine.h"
#include "itkOpenCLScopeExit.h"

namespace itk::ocl::detail
{
void Rehearse(const OpenCLContext & context, const std::function<void()> & work)
{
  Ledger & ledger = *Access::Of(context).Counts;
  ledger.IsRehearsing = true;
  const ScopeExit end([&] { ledger.IsRehearsing = false; });
  try
  {
    work();
  }
  catch (const OpenCLError &)
  {
    // The real run reports whatever is wrong.
    return;
  }
}
} // namespace itk::ocl::detail
