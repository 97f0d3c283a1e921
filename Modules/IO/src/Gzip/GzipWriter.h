#ifndef GzipWriter_h
#define GzipWriter_h

#include "Deflate.h"

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

namespace itkcl
{
/** Writes an ordinary gzip file on all cores: one stream, of parts that are packed apart. The file does not depend on
 * how the bytes are handed over. */
class GzipWriter
{
public:
  /** `size` is that of the values, in bytes. */
  GzipWriter(const std::filesystem::path & file, std::uint64_t length, std::size_t size);

  /** The last of the `length` bytes completes the file. */
  void Append(std::string_view bytes);

private:
  void Pack(const std::vector<std::string_view> & parts);
  void Write(std::string_view bytes);
  void Check() const;

  std::ofstream m_File;
  std::uint64_t m_Missing;
  std::size_t m_Size;
  std::string m_UnfinishedPart;
  Checksum m_Checksum = Checksum::Of(Wrapper::Gzip, {});
};
} // namespace itkcl

#endif
