#ifndef FuzzTargets_h
#define FuzzTargets_h

#include <string>

// Each takes any bytes. An exception that leaves it is a fault.
namespace test
{
/** Reads the words as steps, and makes their operations for a small image. */
void FuzzSteps(const std::string & bytes);

/** Puts the bytes in an entry of the cache in ITKCL_CACHE_DIR, which must be its own. */
void FuzzCache(const std::string & bytes);
} // namespace test

#endif
