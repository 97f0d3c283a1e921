// For LD_PRELOAD. FAULTY_RENAME="kill 2" ends the process at the second renaming of an output, and "fail 2" fails it.

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>

extern "C" __attribute__((visibility("default"))) int rename(const char * from, const char * to)
{
  static long calls = 0;
  const char * fault = std::getenv("FAULTY_RENAME");
  const bool isOutput = std::strstr(from, ".itkcl-") != nullptr || std::strstr(to, ".itkcl-") != nullptr;
  if (fault != nullptr && isOutput && ++calls == std::strtol(fault + 5, nullptr, 10))
  {
    if (fault[0] == 'k')
    {
      std::raise(SIGKILL);
    }
    errno = EIO;
    return -1;
  }
  return reinterpret_cast<int (*)(const char *, const char *)>(dlsym(RTLD_NEXT, "rename"))(from, to);
}
