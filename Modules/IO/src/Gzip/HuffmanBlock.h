#ifndef HuffmanBlock_h
#define HuffmanBlock_h

#include "RunMatches.h"

#include <string>

namespace itkcl
{
/** A deflate block with codes of its own (RFC 1951, 3.2.7). It is not the last, and ends on a whole byte. */
std::string HuffmanBlock(const std::vector<Token> & tokens);
} // namespace itkcl

#endif
