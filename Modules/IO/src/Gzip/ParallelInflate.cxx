#include "ParallelInflate.h"

#include "Deflate.h"
#include "DeflateBlocks.h"
#include "Threads.h"

#include <algorithm>
#include <fstream>
#include <optional>
#include <string>
#include <utility>
#include <vector>

// A stream is unpacked in parallel by starting at blocks in its middle. Such a part copies from the 32 KiB before it,
// which are not known yet, so it is unpacked twice, after two made-up windows that differ in every byte. Where the two
// results agree they are right, and elsewhere the pair of bytes tells the place in the window that they came from.
// Only the last 32 KiB of each part then have to be put right in order. The stream's checksum confirms it all.
namespace itkcl
{
namespace
{
constexpr std::size_t Mebibyte = std::size_t{ 1 } << 20;
constexpr std::size_t WindowBytes = Inflater::WindowBytes;

/** About how long a part is while packed, and how far a block is looked for. Packers end theirs much sooner. */
constexpr std::size_t PartBytes = 2 * Mebibyte;
constexpr std::size_t SearchedBytes = Mebibyte / 4;

/** The bound on each of a thread's three buffers. */
constexpr std::size_t LargestPart = 64 * Mebibyte;

/** Fewer bytes where the file ends. They lie in `buffer`. */
std::string_view ReadAt(std::ifstream & file, std::uint64_t position, std::size_t count, std::string & buffer)
{
  buffer.resize(std::max(buffer.size(), count));
  file.clear();
  file.seekg(static_cast<std::streamoff>(position)).read(buffer.data(), static_cast<std::streamsize>(count));
  return { buffer.data(), static_cast<std::size_t>(file.gcount()) };
}

Wrapper WrapperOf(std::string_view start)
{
  return start.substr(0, 1) == "\x1F" ? Wrapper::Gzip : Wrapper::Zlib;
}

/** The low byte of each place, and in the second one that byte XOR one more than the high byte. */
std::string MadeUpWindow(bool isSecond)
{
  std::string window(WindowBytes, '\0');
  for (std::size_t place = 0; place < WindowBytes; ++place)
  {
    window[place] = static_cast<char>((place % 256) ^ (isSecond ? 1 + place / 256 : 0));
  }
  return window;
}

/** One thread's part of a stream. */
class Part
{
public:
  Part()
  {
    // Growing would take every page fault again.
    m_First.reserve(8 * PartBytes);
    m_Second.reserve(8 * PartBytes);
  }

  /** `packed` starts with the wrapper's header, or else with a block, after `skipped` bits. */
  Inflater::Status Unpack(std::string_view packed, Wrapper wrapper, unsigned int skipped)
  {
    static const std::string windows[] = { MadeUpWindow(false), MadeUpWindow(true) };
    m_Size = m_Doubtful = 0;
    std::string_view input = packed;
    Inflater first(wrapper);
    if (wrapper == Wrapper::None)
    {
      first.Resume(windows[0], input, skipped);
    }
    auto status = Inflater::Unfinished;
    for (std::size_t room = 0; status == Inflater::Unfinished && room == 0;)
    {
      m_First.resize(std::max(m_First.size(), m_Size + Mebibyte));
      room = Mebibyte;
      status = m_Size < LargestPart ? first.Unpack(input, &m_First[m_Size], room) : Inflater::Damaged;
      m_Size += Mebibyte - room;
    }
    if (wrapper == Wrapper::None && status != Inflater::Damaged)
    {
      Inflater second(wrapper);
      second.Resume(windows[1], packed, skipped);
      return this->UnpackAgain(second, packed) ? status : Inflater::Damaged;
    }
    return status;
  }

  std::size_t Size() const { return m_Size; }

  /** Puts right the bytes from `from` on, given the true window, and gives them. */
  std::string_view Resolve(const std::string & window, std::size_t from)
  {
    std::string table = MadeUpWindow(false).substr(0, 256) + window;
    table.resize(std::size_t{ 1 } << 16);
    const char * const meanings = table.data();
    auto * const first = reinterpret_cast<unsigned char *>(m_First.data());
    const auto * const second = reinterpret_cast<const unsigned char *>(m_Second.data());
    for (std::size_t i = from, end = m_Doubtful; i < end; ++i)
    {
      first[i] = static_cast<unsigned char>(meanings[256 * (first[i] ^ second[i]) + first[i]]);
    }
    m_Doubtful = std::min(m_Doubtful, from);
    return { &m_First[from], m_Size - from };
  }

private:
  /** Once the two agree over a whole window, they do so to the end. In noisy images that is soon. */
  bool UnpackAgain(Inflater & inflater, std::string_view input)
  {
    for (bool agree = false; !agree && m_Doubtful < m_Size;)
    {
      const std::size_t step = std::min(4 * WindowBytes, m_Size - m_Doubtful);
      m_Second.resize(std::max(m_Second.size(), m_Doubtful + step));
      std::size_t room = step;
      if (inflater.Unpack(input, &m_Second[m_Doubtful], room) == Inflater::Damaged || room > 0)
      {
        return false;
      }
      m_Doubtful += step;
      const std::size_t last = m_Doubtful - std::min(m_Doubtful, WindowBytes);
      agree = m_First.compare(last, m_Doubtful - last, m_Second, last, m_Doubtful - last) == 0;
    }
    return true;
  }

  std::string m_First;
  std::string m_Second;
  std::size_t m_Size = 0;

  /** How many of the first bytes may have come from the window. */
  std::size_t m_Doubtful = 0;
};

/** The bit of the file at which each part starts, and then the file's end. */
std::vector<std::uint64_t> FindParts(const PackedBytes & packed, std::uint64_t fileSize)
{
  std::vector<std::uint64_t> starts((fileSize - packed.Start) / PartBytes);
  std::atomic<std::size_t> next{ 1 };
  OnThreads(starts.size(),
            [&]
            {
              std::ifstream file(packed.File, std::ios::binary);
              std::string buffer;
              for (std::size_t part = 0; (part = next++) < starts.size();)
              {
                const std::uint64_t from = packed.Start + part * PartBytes;
                const auto bit = FindBlock(ReadAt(file, from, SearchedBytes, buffer));
                starts[part] = bit ? 8 * from + *bit : 0;
              }
            });
  starts.erase(std::remove(starts.begin(), starts.end(), 0), starts.end());
  starts.insert(starts.begin(), 8 * packed.Start);
  starts.push_back(8 * fileSize);
  return starts;
}

/** False if anything is amiss. */
bool UnpackParts(const PackedBytes & packed,
                 const std::vector<std::uint64_t> & starts,
                 Checksum & checksum,
                 char * target,
                 const std::atomic<bool> & stop)
{
  const std::uint64_t length = packed.Offset + packed.Bytes;
  std::vector<Checksum> checksums(starts.size() - 1, checksum);
  std::string lastWindow(WindowBytes, '\0');
  std::uint64_t done = 0;
  const auto work = [&](OrderedWorkQueue & queue)
  {
    std::ifstream file(packed.File, std::ios::binary);
    std::string buffer;
    Part part;
    while (const std::optional<std::size_t> i = queue.Next())
    {
      // The few bits of the next part's header in the last byte give no output.
      const std::uint64_t packedBytes = (starts[*i + 1] + 7) / 8 - starts[*i] / 8;
      if (stop || packedBytes > LargestPart ||
          part.Unpack(ReadAt(file, starts[*i] / 8, packedBytes, buffer),
                      *i == 0 ? checksum.Kind : Wrapper::None,
                      starts[*i] % 8) != (*i + 1 == checksums.size() ? Inflater::Finished : Inflater::Unfinished))
      {
        return queue.GiveUp();
      }
      std::string window;
      std::uint64_t first = 0;
      const auto passOn = [&]
      {
        window = lastWindow;
        lastWindow += part.Resolve(window, part.Size() - std::min(part.Size(), WindowBytes));
        lastWindow.erase(0, lastWindow.size() - WindowBytes);
        first = std::exchange(done, done + part.Size());
      };
      if (!queue.InOrder(*i, passOn) || first + part.Size() > length)
      {
        return queue.GiveUp();
      }
      const std::string_view bytes = part.Resolve(window, 0);
      checksums[*i] = Checksum::Of(checksum.Kind, bytes);
      if (const std::uint64_t from = std::max(first, packed.Offset); target != nullptr && from < first + bytes.size())
      {
        bytes.copy(target + (from - packed.Offset), bytes.size(), from - first);
      }
    }
  };
  if (!OrderedWorkQueue::Run(checksums.size(), work))
  {
    return false;
  }
  for (const Checksum & next : checksums)
  {
    checksum.Append(next);
  }
  return done == length;
}

/** False if it would not pay, if the file does not end with one stream of just these bytes, or if that is damaged. */
bool UnpackInParallel(const PackedBytes & packed, char * target, const std::atomic<bool> & stop)
{
  // A part may take twice the work. What is packed this tightly is long runs, which one core unpacks fast enough.
  constexpr std::size_t fewestThreads = 4;
  constexpr std::uint64_t highestRatio = 16;
  const std::uint64_t size = std::filesystem::file_size(packed.File);
  const std::uint64_t length = packed.Offset + packed.Bytes;
  if (ThreadCount() < fewestThreads ||
      size < packed.Start + std::max<std::uint64_t>(2 * PartBytes, length / highestRatio))
  {
    return false;
  }
  std::ifstream file(packed.File, std::ios::binary);
  std::string buffer;
  Checksum checksum = Checksum::Of(WrapperOf(ReadAt(file, packed.Start, 1, buffer)), {});
  const std::size_t trailerBytes = checksum.Trailer().size();
  const std::string_view trailer = ReadAt(file, size - trailerBytes, trailerBytes, buffer);
  if (checksum.Kind == Wrapper::Gzip && LittleEndian(trailer, 4) != static_cast<std::uint32_t>(length))
  {
    return false;
  }
  const std::vector<std::uint64_t> starts = FindParts(packed, size);
  return starts.size() > 2 && UnpackParts(packed, starts, checksum, target, stop) && checksum.Trailer() == trailer;
}

PackedBytes::Verdict UnpackInOrder(const PackedBytes & packed, char * target, const std::atomic<bool> & stop)
{
  constexpr std::size_t longestHeader = std::size_t{ 1 } << 17;
  std::ifstream file(packed.File, std::ios::binary);
  std::string buffer;
  std::string unwanted(Mebibyte, '\0');
  std::string_view input;
  std::uint64_t position = packed.Start;
  std::uint64_t done = 0;
  const std::uint64_t end = packed.Offset + packed.Bytes;
  std::optional<Inflater> inflater;
  // It goes on past the wanted bytes, to the checksum. Some packers write several streams in a row.
  while (!stop && (inflater || done < end))
  {
    if (input.size() < longestHeader && !file.eof())
    {
      input = ReadAt(file, position, Mebibyte, buffer);
    }
    if (!inflater)
    {
      inflater.emplace(WrapperOf(input));
    }
    const bool isWanted = target != nullptr && done >= packed.Offset && done < end;
    const std::size_t offered = isWanted               ? std::min<std::uint64_t>(end - done, 16 * Mebibyte)
                                : done < packed.Offset ? std::min<std::uint64_t>(packed.Offset - done, Mebibyte)
                                                       : Mebibyte;
    const std::size_t available = input.size();
    std::size_t room = offered;
    const auto status = inflater->Unpack(input, isWanted ? target + (done - packed.Offset) : unwanted.data(), room);
    position += available - input.size();
    done += offered - room;
    if (status == Inflater::Damaged)
    {
      return PackedBytes::Damaged;
    }
    if (status == Inflater::Finished)
    {
      inflater.reset();
    }
    else if (room == offered && input.size() == available)
    {
      return PackedBytes::TooShort;
    }
  }
  return stop ? PackedBytes::TooShort : PackedBytes::Whole;
}
} // namespace

PackedBytes::Verdict PackedBytes::Unpack(char * target, const std::atomic<bool> & stop) const
{
  // A failure in parallel may be a wrong guess. Only reading in order tells what is wrong with a file.
  return UnpackInParallel(*this, target, stop) ? Whole : UnpackInOrder(*this, target, stop);
}

std::uint32_t LittleEndian(std::string_view bytes, std::size_t at)
{
  std::uint32_t value = 0;
  for (std::size_t i = std::min(at + 4, bytes.size()); i > at; --i)
  {
    value = value << 8 | static_cast<unsigned char>(bytes[i - 1]);
  }
  return value;
}
} // namespace itkcl
