#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "db/codec/model.hpp"
#include "db/codec/symbols.hpp"
#include "db/storage/storage.hpp"

struct ZSTD_CCtx_s;  // NOLINT(readability-identifier-naming)
struct ZSTD_DCtx_s;  // NOLINT(readability-identifier-naming)

namespace moulin {

inline constexpr int min_level = 1;
inline constexpr int max_level = 22;
inline constexpr std::size_t checksum_size = 8;

/// Appends the block's checksum, whose `seed` ties the block to its file and place.
void seal(Bytes& block, std::uint64_t seed);

/// Removes the checksum; false if it is wrong.
[[nodiscard]] bool unseal(Bytes& block, std::uint64_t seed);

/// Serialises a model's weights for a sector's head.
[[nodiscard]] Bytes store_weights(const Model& model);
/// False unless the bytes hold exactly as many weights as the model has.
[[nodiscard]] bool load_weights(ByteView stored, Model& model);

/// Turns symbols into a zstd frame of their codes, and one of the rare symbols if there are any.
/// For one thread at a time.
class BlockEncoder {
public:
    explicit BlockEncoder(int level);

    [[nodiscard]] Bytes encode(const SymbolBlock& symbols);

private:
    std::shared_ptr<ZSTD_CCtx_s> context_;
    Bytes buffer_;
};

/// Decodes blocks, whether zstd's or modelled, into symbols. For one thread at a time.
class BlockDecoder {
public:
    /// The board and the layout must outlive it.
    BlockDecoder(const Board& board, const Layout& layout);

    /// False unless the frames hold exactly so many positions.
    [[nodiscard]] bool decode(ByteView frames, std::size_t positions, SymbolBlock& symbols);
    [[nodiscard]] bool decode(ByteView bytes, const Model& model, Run run, SymbolBlock& symbols);

private:
    const Board* board_;
    const Layout* layout_;
    std::shared_ptr<ZSTD_DCtx_s> context_;
    std::optional<ModelCoder> modelled_;  // Made when it is first needed.
};

}  // namespace moulin
