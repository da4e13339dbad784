#include "db/symbols.hpp"

#include <xxhash.h>

#include <algorithm>

namespace moulin {

std::uint64_t digest_of(ByteView packed, std::uint64_t first_byte) {
    std::uint64_t sum = 0;
    for (std::size_t at = 0; at < packed.size(); at += digest_piece) {
        const std::size_t size = std::min(digest_piece, packed.size() - at);
        sum += XXH3_64bits_withSeed(&packed[at], size, (first_byte + at) / digest_piece);
    }
    return sum;
}

}  // namespace moulin
