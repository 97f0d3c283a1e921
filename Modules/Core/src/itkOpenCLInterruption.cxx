#include "itkOpenCLInterruption.h"

#include <utility>

namespace itk::ocl::detail
{
namespace
{
thread_local const Interruption * latest = nullptr;
} // namespace

Interruption::Interruption(std::function<void()> check)
  : m_Check(std::move(check))
  , m_Outer(std::exchange(latest, this))
{
}

Interruption::~Interruption()
{
  latest = m_Outer;
}

void Interruption::Check()
{
  if (latest != nullptr)
  {
    latest->m_Check();
  }
}
} // namespace itk::ocl::detail
