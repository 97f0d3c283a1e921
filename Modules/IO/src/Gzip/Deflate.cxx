#include "Deflate.h"

#include "HuffmanBlock.h"
#include "itk_zlib.h"

#include <new>
#include <stdexcept>

#ifdef ITKCL_HAS_ISAL
#include <array>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#endif

namespace itkcl
{
namespace
{
/** Neither library writes to its input, though they do not declare it const. */
std::uint8_t * Unsigned(const char * bytes)
{
  return reinterpret_cast<std::uint8_t *>(const_cast<char *>(bytes));
}

/** The two libraries give these fields the same names. */
template <typename TStream>
void SetBuffers(TStream & stream, std::string_view input, char * output, std::size_t room)
{
  stream.next_in = Unsigned(input.data());
  stream.avail_in = static_cast<std::uint32_t>(input.size());
  stream.next_out = Unsigned(output);
  stream.avail_out = static_cast<std::uint32_t>(room);
}

template <typename TPacker>
std::string_view PackWith(TPacker && packer, std::string_view bytes, std::string & packed)
{
  // Noise grows, but by less than this.
  packed.resize(bytes.size() + bytes.size() / 8 + 1024);
  packer.Reset();
  SetBuffers(packer.Stream, bytes, packed.data(), packed.size());
  if (!packer.Run() || packer.Stream.avail_in != 0 || packer.Stream.avail_out == 0)
  {
    throw std::runtime_error("the compression library has failed.");
  }
  return { packed.data(), packed.size() - packer.Stream.avail_out };
}
} // namespace

struct ZlibPacker
{
  explicit ZlibPacker(int level)
  {
    constexpr int usualMemoryLevel = 8;
    if (deflateInit2(&Stream, level, Z_DEFLATED, -MAX_WBITS, usualMemoryLevel, Z_DEFAULT_STRATEGY) != Z_OK)
    {
      throw std::bad_alloc();
    }
  }

  ~ZlibPacker() { deflateEnd(&Stream); }
  bool Run() { return deflate(&Stream, Z_SYNC_FLUSH) == Z_OK; }
  void Reset() { deflateReset(&Stream); }

  z_stream Stream{};
};

#ifdef ITKCL_HAS_ISAL
Checksum Checksum::Of(Wrapper kind, std::string_view bytes)
{
  const std::uint8_t * const data = Unsigned(bytes.data());
  const std::size_t size = bytes.size();
  return { kind, kind == Wrapper::Gzip ? crc32_gzip_refl(0, data, size) : isal_adler32(1, data, size), size };
}

struct Deflater::State
{
  bool Run()
  {
    Stream.flush = FULL_FLUSH;
    Stream.level = 2;
    Stream.level_buf = Tables.data();
    Stream.level_buf_size = static_cast<std::uint32_t>(Tables.size());
    return isal_deflate_stateless(&Stream) == COMP_OK;
  }

  void Reset() { isal_deflate_stateless_init(&Stream); }

  isal_zstream Stream{};
  alignas(64) std::array<std::uint8_t, ISAL_DEF_LVL2_DEFAULT> Tables{};
};

struct Inflater::State
{
  explicit State(Wrapper wrapper)
  {
    isal_inflate_init(&Stream);
    Stream.crc_flag = wrapper == Wrapper::Gzip ? ISAL_GZIP : wrapper == Wrapper::Zlib ? ISAL_ZLIB : ISAL_DEFLATE;
  }

  void Resume(std::string_view window, int count, int bits)
  {
    isal_inflate_set_dict(&Stream, Unsigned(window.data()), static_cast<std::uint32_t>(window.size()));
    Stream.read_in = static_cast<std::uint64_t>(bits);
    Stream.read_in_length = count;
  }

  Status Run()
  {
    return isal_inflate(&Stream) != ISAL_DECOMP_OK   ? Damaged
           : Stream.block_state == ISAL_BLOCK_FINISH ? Finished
                                                     : Unfinished;
  }

  inflate_state Stream{};
};
#else
Checksum Checksum::Of(Wrapper kind, std::string_view bytes)
{
  const std::uint8_t * const data = Unsigned(bytes.data());
  const auto size = static_cast<uInt>(bytes.size());
  const uLong value = kind == Wrapper::Gzip ? crc32(0, data, size) : adler32(1, data, size);
  return { kind, static_cast<std::uint32_t>(value), size };
}

struct Deflater::State : ZlibPacker
{
  State()
    : ZlibPacker(Z_BEST_SPEED)
  {
  }
};

struct Inflater::State
{
  explicit State(Wrapper wrapper)
  {
    if (inflateInit2(&Stream,
                     wrapper == Wrapper::Gzip   ? MAX_WBITS + 16
                     : wrapper == Wrapper::Zlib ? MAX_WBITS
                                                : -MAX_WBITS) != Z_OK)
    {
      throw std::bad_alloc();
    }
  }

  ~State() { inflateEnd(&Stream); }

  void Resume(std::string_view window, int count, int bits)
  {
    inflateSetDictionary(&Stream, Unsigned(window.data()), static_cast<uInt>(window.size()));
    inflatePrime(&Stream, count, bits);
  }

  Status Run()
  {
    const int code = inflate(&Stream, Z_NO_FLUSH);
    return code == Z_STREAM_END ? Finished : code == Z_OK || code == Z_BUF_ERROR ? Unfinished : Damaged;
  }

  z_stream Stream{};
};
#endif

void Checksum::Append(const Checksum & next)
{
  const auto length = static_cast<z_off_t>(next.Length);
  Value = static_cast<std::uint32_t>(Kind == Wrapper::Gzip ? crc32_combine(Value, next.Value, length)
                                                           : adler32_combine(Value, next.Value, length));
  Length += next.Length;
}

std::string Checksum::Trailer() const
{
  // Both have the sum. gzip has its low byte first, and the length after it.
  std::string bytes;
  for (std::uint64_t rest = Length << 32 | Value; bytes.size() < 8; rest >>= 8)
  {
    bytes.push_back(static_cast<char>(rest & 0xFF));
  }
  return Kind == Wrapper::Gzip ? bytes : std::string(bytes.rend() - 4, bytes.rend());
}

Deflater::Deflater(std::size_t size)
  : m_State(std::make_unique<State>())
  , m_Size(size)
{
}

Deflater::~Deflater() = default;

std::string_view Deflater::Pack(std::string_view bytes)
{
  // One more than ITK's, which makes up for the parts being packed apart.
  constexpr int tightLevel = 7;
  const RunMatches runs = MatchRuns(bytes, m_Size, m_Edges);
  if (!runs.Tokens.empty())
  {
    // A picture is too small for time to matter, and zlib's best is sometimes tighter.
    const std::string own = HuffmanBlock(runs.Tokens);
    const std::string_view other =
      bytes.size() < (1 << 20) ? PackWith(ZlibPacker(Z_BEST_COMPRESSION), bytes, m_Packed) : "";
    return !other.empty() && other.size() < own.size() ? other : std::string_view(m_Packed = own);
  }
  return runs.HasRuns ? PackWith(ZlibPacker(tightLevel), bytes, m_Packed) : PackWith(*m_State, bytes, m_Packed);
}

Inflater::Inflater(Wrapper wrapper)
  : m_State(std::make_unique<State>(wrapper))
{
}

Inflater::~Inflater() = default;

void Inflater::Resume(std::string_view window, std::string_view & input, unsigned int skipped)
{
  m_State->Resume(window, static_cast<int>(8 - skipped), static_cast<unsigned char>(input.at(0)) >> skipped);
  input.remove_prefix(1);
}

Inflater::Status Inflater::Unpack(std::string_view & input, char * output, std::size_t & room)
{
  SetBuffers(m_State->Stream, input, output, room);
  const Status status = m_State->Run();
  input.remove_prefix(input.size() - m_State->Stream.avail_in);
  room = m_State->Stream.avail_out;
  return status;
}
} // namespace itkcl
