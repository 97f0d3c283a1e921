#include "Threads.h"

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

namespace itkcl
{
void TakePages(char * memory, std::size_t bytes)
{
  constexpr std::size_t page = 4096;
#ifdef MADV_HUGEPAGE
  constexpr std::size_t hugePage = std::size_t{ 2 } << 20;
  void * aligned = memory;
  if (std::size_t rest = bytes; std::align(hugePage, hugePage, aligned, rest) != nullptr)
  {
    madvise(aligned, rest - rest % hugePage, MADV_HUGEPAGE);
  }
#endif
  ParallelFor(bytes,
              [&](std::size_t first, std::size_t length)
              {
                for (std::size_t at = first; at < first + length; at += page)
                {
                  memory[at] = 0;
                }
              });
}
} // namespace itkcl
