#ifndef itkOpenCLMemoize_h
#define itkOpenCLMemoize_h

#include <map>
#include <memory>
#include <mutex>

namespace itk::ocl::detail
{
/** What `make` returns for this key. Each place that calls this keeps up to a few dozen values, because an operation
 * is made anew for each update, and preparing it can take longer than a GPU's work. */
template <typename TKey, typename TMake>
auto Memoize(const TKey & key, const TMake & make)
{
  using Value = const decltype(make());
  constexpr std::size_t mostKept = 32;
  static std::mutex mutex;
  // Never destroyed, because static filters may still run.
  static auto * const kept = new std::map<TKey, std::shared_ptr<Value>>;
  const std::lock_guard lock(mutex);
  if (const auto known = kept->find(key); known != kept->end())
  {
    return known->second;
  }
  if (kept->size() >= mostKept)
  {
    kept->clear();
  }
  return kept->emplace(key, std::make_shared<Value>(make())).first->second;
}
} // namespace itk::ocl::detail

#endif
