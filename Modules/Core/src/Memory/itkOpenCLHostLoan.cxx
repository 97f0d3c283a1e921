#include "itkOpenCLHostLoan.h"

#include <map>
#include <mutex>

namespace itk::ocl::detail
{
namespace
{
struct Loans
{
  /** Never destroyed, because static filters hold loans. */
  static Loans & Get()
  {
    static auto * const loans = new Loans;
    return *loans;
  }

  std::mutex Mutex;
  std::map<std::uintptr_t, std::uintptr_t> StartsByEnd;
};
} // namespace

std::unique_ptr<HostLoan> HostLoan::Take(const void * host, std::size_t bytes, const Handle<cl_command_queue> & queue)
{
  const auto start = reinterpret_cast<std::uintptr_t>(host);
  Loans & loans = Loans::Get();
  const std::lock_guard lock(loans.Mutex);
  if (const auto next = loans.StartsByEnd.upper_bound(start);
      next != loans.StartsByEnd.end() && next->second < start + bytes)
  {
    return nullptr;
  }
  loans.StartsByEnd.emplace(start + bytes, start);
  std::unique_ptr<HostLoan> loan(new HostLoan);
  loan->m_End = start + bytes;
  loan->m_Queue = queue;
  return loan;
}

HostLoan::~HostLoan()
{
  // A forked child may have the mutex taken for good.
  if (MayCallDriver())
  {
    FinishQueue(m_Queue.get());
    const std::lock_guard lock(Loans::Get().Mutex);
    Loans::Get().StartsByEnd.erase(m_End);
  }
}
} // namespace itk::ocl::detail
