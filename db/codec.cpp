#include "db/codec.hpp"

#include <xxhash.h>
#include <zstd.h>

#include <new>
#include <string>

#include "db/little_endian.hpp"
#include "game/error.hpp"

namespace moulin {
namespace {

constexpr std::size_t checksum_size = 8;

std::size_t checked(std::size_t result) {
    if (ZSTD_isError(result) != 0) throw Error(std::string("zstd: ") + ZSTD_getErrorName(result));
    return result;
}

}  // namespace

BlockEncoder::BlockEncoder(int level) : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
    if (!context_) throw std::bad_alloc();
    checked(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, level));
}

Bytes BlockEncoder::encode(ByteView packed, std::uint64_t seed) {
    buffer_.resize(ZSTD_compressBound(packed.size()));
    const std::size_t size = checked(ZSTD_compress2(context_.get(), buffer_.data(), buffer_.size(),
                                                    packed.data(), packed.size()));
    Bytes block;
    block.reserve(size + checksum_size);
    block.assign(buffer_.data(), buffer_.data() + size);
    append<std::uint64_t>(block, XXH3_64bits_withSeed(block.data(), size, seed));
    return block;
}

BlockDecoder::BlockDecoder() : context_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
    if (!context_) throw std::bad_alloc();
}

bool BlockDecoder::is_intact(ByteView block, std::uint64_t seed) {
    if (block.size() < checksum_size) return false;
    return XXH3_64bits_withSeed(block.data(), block.size() - checksum_size, seed) ==
           ByteReader(block.last(checksum_size)).next<std::uint64_t>();
}

bool BlockDecoder::decode(ByteView block, std::uint64_t seed, std::span<std::uint8_t> packed) {
    // An error code is larger than any size.
    return is_intact(block, seed) &&
           ZSTD_decompressDCtx(context_.get(), packed.data(), packed.size(), block.data(),
                               block.size() - checksum_size) == packed.size();
}

}  // namespace moulin
