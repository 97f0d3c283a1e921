#ifndef ParallelInflate_h
#define ParallelInflate_h

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <string_view>

namespace itkcl
{
/** The wanted bytes of a gzip or zlib stream, or of several in a row. */
struct PackedBytes
{
  enum Verdict
  {
    Whole,
    TooShort,
    Damaged
  };

  /** Unpacks them into `target`, or nowhere if that is null, and checks the sums. A large stream is unpacked on all
   * cores. Setting `stop` ends it soon, and not as Whole. */
  Verdict Unpack(char * target, const std::atomic<bool> & stop) const;

  std::filesystem::path File;

  /** Where the stream starts in the file, and then where the wanted bytes start in the unpacked stream. */
  std::uint64_t Start = 0;
  std::uint64_t Offset = 0;
  std::uint64_t Bytes = 0;
};

/** An unsigned number of four bytes, or of as many as are there. */
std::uint32_t LittleEndian(std::string_view bytes, std::size_t at);
} // namespace itkcl

#endif
