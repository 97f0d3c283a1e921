#ifndef Threads_h
#define Threads_h

#include "itkMultiThreaderBase.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <future>
#include <mutex>
#include <optional>
#include <vector>

namespace itkcl
{
/** As many as ITK would use. */
inline std::size_t ThreadCount()
{
  return itk::MultiThreaderBase::GetGlobalDefaultNumberOfThreads();
}

/** Runs `work()` on at most so many threads, and rethrows once all have ended. They are not those of ITK's pool, which
 * the transfers to a device must find free. */
template <typename TWork>
void OnThreads(std::size_t most, const TWork & work)
{
  std::vector<std::future<void>> others;
  while (others.size() + 1 < std::min(most, ThreadCount()))
  {
    others.push_back(std::async(std::launch::async, std::cref(work)));
  }
  work();
  for (auto & other : others)
  {
    other.get();
  }
}

/** Cuts the numbers below `count` into stretches, and calls `work(first, length)` for each on some thread. */
template <typename TWork>
void ParallelFor(std::size_t count, const TWork & work)
{
  constexpr std::size_t stretch = std::size_t{ 1 } << 21;
  std::atomic<std::size_t> next{ 0 };
  OnThreads(count / stretch,
            [&]
            {
              for (std::size_t first = 0; (first = next.fetch_add(stretch)) < count;)
              {
                work(first, std::min(stretch, count - first));
              }
            });
}

/** Has all cores take the page faults of new memory, on huge pages where there are any. */
void TakePages(char * memory, std::size_t bytes);

/** Hands out numbered items to threads, which work on them in parallel but for one step that is taken in order. */
class OrderedWorkQueue
{
public:
  /** Runs `work(queue)` on each thread. False if one has given up. */
  template <typename TWork>
  static bool Run(std::size_t count, const TWork & work)
  {
    OrderedWorkQueue queue(count);
    OnThreads(count,
              [&]
              {
                try
                {
                  work(queue);
                }
                catch (...)
                {
                  queue.GiveUp();
                  throw;
                }
              });
    return !queue.m_HasGivenUp;
  }

  std::optional<std::size_t> Next()
  {
    const std::lock_guard lock(m_Mutex);
    return m_Given < m_Count && !m_HasGivenUp ? std::optional(m_Given++) : std::nullopt;
  }

  /** Takes the step after those of all earlier items. False, and no step, once a thread has given up. */
  template <typename TStep>
  bool InOrder(std::size_t item, const TStep & step)
  {
    std::unique_lock lock(m_Mutex);
    m_Changed.wait(lock, [&] { return m_Done == item || m_HasGivenUp; });
    if (m_HasGivenUp)
    {
      return false;
    }
    step();
    ++m_Done;
    m_Changed.notify_all();
    return true;
  }

  void GiveUp()
  {
    const std::lock_guard lock(m_Mutex);
    m_HasGivenUp = true;
    m_Changed.notify_all();
  }

private:
  explicit OrderedWorkQueue(std::size_t count)
    : m_Count(count)
  {
  }

  std::mutex m_Mutex;
  std::condition_variable m_Changed;
  std::size_t m_Count;
  std::size_t m_Given = 0;
  std::size_t m_Done = 0;
  bool m_HasGivenUp = false;
};

/** Calls `work(item)` for each number below `count`, on some thread. After an exception no further one is started. */
template <typename TWork>
void ForEachInParallel(std::size_t count, const TWork & work)
{
  OrderedWorkQueue::Run(count,
                        [&](OrderedWorkQueue & queue)
                        {
                          while (const std::optional<std::size_t> item = queue.Next())
                          {
                            work(*item);
                          }
                        });
}
} // namespace itkcl

#endif
