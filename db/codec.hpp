#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "db/file.hpp"

struct ZSTD_CCtx_s;  // NOLINT(readability-identifier-naming)
struct ZSTD_DCtx_s;  // NOLINT(readability-identifier-naming)

namespace moulin {

inline constexpr int min_level = 1;
inline constexpr int max_level = 22;

/// Turns packed symbols into a block: a zstd frame and its checksum. For one thread at a time.
class BlockEncoder {
public:
    explicit BlockEncoder(int level);

    /// The checksum starts from `seed`, which ties the block to its place.
    [[nodiscard]] Bytes encode(ByteView packed, std::uint64_t seed);

private:
    std::shared_ptr<ZSTD_CCtx_s> context_;
    Bytes buffer_;
};

/// The way back. For one thread at a time.
class BlockDecoder {
public:
    BlockDecoder();

    [[nodiscard]] static bool is_intact(ByteView block, std::uint64_t seed);
    /// False unless the block is intact and fills `packed` exactly.
    [[nodiscard]] bool decode(ByteView block, std::uint64_t seed, std::span<std::uint8_t> packed);

private:
    std::shared_ptr<ZSTD_DCtx_s> context_;
};

}  // namespace moulin
