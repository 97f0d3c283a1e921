#include "itkOpenCLKernelPool.h"

namespace itk::ocl::detail
{
std::shared_ptr<const KernelObject> KernelPool::Borrow(std::string key, const std::function<KernelObject()> & make)
{
  const auto taken = std::make_shared<std::list<KernelObject>>();
  std::unique_lock lock(m_Mutex);
  std::list<KernelObject> & idle = m_Idle[std::move(key)];
  if (!idle.empty())
  {
    taken->splice(taken->end(), idle, idle.begin());
  }
  lock.unlock();
  return { taken->empty() ? &taken->emplace_back(make()) : &taken->front(),
           [this, &idle, taken](const KernelObject *)
           {
             const std::lock_guard guard(m_Mutex);
             idle.splice(idle.begin(), *taken);
           } };
}
} // namespace itk::ocl::detail
