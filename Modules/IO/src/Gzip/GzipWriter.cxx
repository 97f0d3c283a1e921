#include "GzipWriter.h"

#include "Threads.h"

#include <cerrno>
#include <optional>
#include <system_error>

namespace itkcl
{
namespace
{
using namespace std::string_view_literals;

constexpr std::size_t PackedPartBytes = std::size_t{ 1 } << 20;

/** With no time and no name. */
constexpr std::string_view Header = "\x1F\x8B\x08\0\0\0\0\0\x04\xFF"sv;
constexpr std::string_view EmptyLastBlock = "\x03\0"sv;
} // namespace

GzipWriter::GzipWriter(const std::filesystem::path & file, std::uint64_t length, std::size_t size)
  : m_File(file, std::ios::binary)
  , m_Missing(length)
  , m_Size(size)
{
  this->Write(Header);
}

void GzipWriter::Append(std::string_view bytes)
{
  m_Missing -= bytes.size();
  const bool isLast = m_Missing == 0;
  const auto take = [&](std::size_t count)
  {
    const std::string_view front = bytes.substr(0, count);
    bytes.remove_prefix(front.size());
    return front;
  };
  std::vector<std::string_view> parts;
  if (!m_UnfinishedPart.empty())
  {
    m_UnfinishedPart += take(PackedPartBytes - m_UnfinishedPart.size());
    if (m_UnfinishedPart.size() < PackedPartBytes && !isLast)
    {
      return;
    }
    parts.emplace_back(m_UnfinishedPart);
  }
  while (bytes.size() >= (isLast ? 1 : PackedPartBytes))
  {
    parts.push_back(take(PackedPartBytes));
  }
  this->Pack(parts);
  m_UnfinishedPart = bytes;
  if (isLast)
  {
    this->Write(std::string(EmptyLastBlock) + m_Checksum.Trailer());
    m_File.close();
    this->Check();
  }
}

/** Each thread packs a part and then waits for its turn to write, so that memory holds one part per thread. */
void GzipWriter::Pack(const std::vector<std::string_view> & parts)
{
  const auto work = [&](OrderedWorkQueue & queue)
  {
    Deflater deflater(m_Size);
    while (const std::optional<std::size_t> i = queue.Next())
    {
      const std::string_view packed = deflater.Pack(parts[*i]);
      const Checksum checksum = Checksum::Of(Wrapper::Gzip, parts[*i]);
      queue.InOrder(*i,
                    [&]
                    {
                      this->Write(packed);
                      m_Checksum.Append(checksum);
                    });
    }
  };
  OrderedWorkQueue::Run(parts.size(), work);
}

void GzipWriter::Write(std::string_view bytes)
{
  m_File.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).flush();
  this->Check();
}

/** Each thread has an errno of its own, so the exception carries it. */
void GzipWriter::Check() const
{
  if (!m_File)
  {
    throw std::filesystem::filesystem_error("", std::error_code(errno != 0 ? errno : EIO, std::generic_category()));
  }
}
} // namespace itkcl
