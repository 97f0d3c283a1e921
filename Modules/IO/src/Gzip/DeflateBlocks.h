#ifndef DeflateBlocks_h
#define DeflateBlocks_h

#include <cstddef>
#include <optional>
#include <string_view>

namespace itkcl
{
/** The first bit in a part of a deflate stream at which a block with its own codes seems to start. Nothing marks a
 * block, but other bits hardly ever describe three complete Huffman codes, as its header does (RFC 1951, 3.2.7). */
std::optional<std::size_t> FindBlock(std::string_view bytes);
} // namespace itkcl

#endif
