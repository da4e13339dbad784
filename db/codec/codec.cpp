#include "db/codec/codec.hpp"

#include <xxhash.h>
#include <zstd.h>

#include <algorithm>
#include <cstring>
#include <new>
#include <string>

#include "game/error.hpp"

namespace moulin {
namespace {

std::size_t checked(std::size_t result) {
    if (ZSTD_isError(result) != 0) throw Error(std::string("zstd: ") + ZSTD_getErrorName(result));
    return result;
}

}  // namespace

void seal(Bytes& block, std::uint64_t seed) {
    const std::uint64_t checksum = XXH3_64bits_withSeed(block.data(), block.size(), seed);
    block.resize(block.size() + checksum_size);
    std::memcpy(&block[block.size() - checksum_size], &checksum, checksum_size);
}

bool unseal(Bytes& block, std::uint64_t seed) {
    if (block.size() < checksum_size) return false;
    std::uint64_t checksum = 0;
    std::memcpy(&checksum, &block[block.size() - checksum_size], checksum_size);
    block.resize(block.size() - checksum_size);
    return XXH3_64bits_withSeed(block.data(), block.size(), seed) == checksum;
}

Bytes store_weights(const Model& model) {
    constexpr int level = 19;
    Bytes stored(ZSTD_compressBound(model.weights.size()));
    stored.resize(checked(ZSTD_compress(stored.data(), stored.size(), model.weights.data(),
                                        model.weights.size(), level)));
    return stored;
}

bool load_weights(ByteView stored, Model& model) {
    return ZSTD_decompress(model.weights.data(), model.weights.size(), stored.data(),
                           stored.size()) == model.weights.size();
}

BlockEncoder::BlockEncoder(int level) : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
    if (!context_) throw std::bad_alloc();
    checked(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, level));
    // Shorter matches gain nothing here on what entropy coding saves, and take a seventh of the
    // time.
    if (level == min_level) checked(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_minMatch, 7));
}

Bytes BlockEncoder::encode(const SymbolBlock& symbols) {
    std::size_t size = 0;
    for (const ByteView part : {symbols.codes(), symbols.rare()}) {
        if (part.empty()) continue;
        buffer_.resize(std::max(buffer_.size(), size + ZSTD_compressBound(part.size())));
        size += checked(ZSTD_compress2(context_.get(), &buffer_[size], buffer_.size() - size,
                                       part.data(), part.size()));
    }
    Bytes frames;
    frames.reserve(size + checksum_size);
    frames.assign(buffer_.data(), buffer_.data() + size);
    return frames;
}

BlockDecoder::BlockDecoder(const Board& board, const Layout& layout)
    : board_(&board), layout_(&layout), context_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
    if (!context_) throw std::bad_alloc();
}

bool BlockDecoder::decode(ByteView frames, std::size_t positions, SymbolBlock& symbols) {
    // An error code is larger than any size.
    const auto fills = [&](ByteView frame, std::span<std::uint8_t> part) {
        return ZSTD_decompressDCtx(context_.get(), part.data(), part.size(), frame.data(),
                                   frame.size()) == part.size();
    };
    const std::size_t first = ZSTD_findFrameCompressedSize(frames.data(), frames.size());
    return first <= frames.size() && fills(frames.first(first), symbols.make_codes(positions)) &&
           fills(frames.subspan(first), symbols.make_rare());
}

bool BlockDecoder::decode(ByteView bytes, const Model& model, Run run, SymbolBlock& symbols) {
    if (!modelled_) modelled_.emplace(*board_, *layout_);
    symbols.assign(modelled_->decode(model, run, bytes));
    return symbols.size() == run.size;
}

}  // namespace moulin
