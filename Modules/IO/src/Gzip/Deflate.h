#ifndef Deflate_h
#define Deflate_h

#include "RunMatches.h"

// The deflate code, from ISA-L where the build has found it and otherwise from ITK's zlib.

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace itkcl
{
enum class Wrapper
{
  None,
  Zlib,
  Gzip
};

/** What a wrapper records of some bytes. */
struct Checksum
{
  /** They are under 4 GiB. */
  static Checksum Of(Wrapper kind, std::string_view bytes);

  /** Makes it that of its bytes and those that follow. */
  void Append(const Checksum & next);

  /** The wrapper's last bytes. */
  std::string Trailer() const;

  Wrapper Kind;
  std::uint32_t Value;
  std::uint64_t Length;
};

/** Packs intensities for speed, about as tightly as `gzip -1`, and labels more tightly than gzip does. */
class Deflater
{
public:
  /** `size` is that of the values, in bytes. */
  explicit Deflater(std::size_t size);
  ~Deflater();

  /** A part of a stream that refers to nothing before it, ends on a whole byte, and is not the last. It is valid until
   * the next call. */
  std::string_view Pack(std::string_view bytes);

private:
  struct State;
  std::unique_ptr<State> m_State;
  std::size_t m_Size;
  std::string m_Packed;
  std::vector<Edge> m_Edges;
};

/** Unpacks one stream, and checks the sum in its wrapper. */
class Inflater
{
public:
  /** How far back a stream can copy from. */
  static constexpr std::size_t WindowBytes = std::size_t{ 1 } << 15;

  enum Status
  {
    Unfinished,
    Finished,
    Damaged
  };

  explicit Inflater(Wrapper wrapper);
  ~Inflater();

  /** Makes a new one with no wrapper start at a block in a stream's middle, after `skipped` bits of the input's first
   * byte, which it takes. `window` stands for what came before. */
  void Resume(std::string_view window, std::string_view & input, unsigned int skipped);

  /** Goes on until the input is used up or there is no room left, and takes from both what it has used. The first
   * input must hold the wrapper's whole header. Each is under 4 GiB. */
  Status Unpack(std::string_view & input, char * output, std::size_t & room);

private:
  struct State;
  std::unique_ptr<State> m_State;
};
} // namespace itkcl

#endif
