#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "db/storage/storage.hpp"
#include "db/summary.hpp"
#include "indexing/sector_index.hpp"

namespace moulin {

/// How a sector's blocks are coded.
enum class Method : std::uint8_t {
    zstd = 0,
    modelled = 1,  ///< Each value is predicted from its neighbours: smaller, and slower to read.
};

/// The part of a sector's file before its blocks (docs/format.md).
struct SectorHead {
    static constexpr int version = 1;
    static constexpr const char* extension = ".mdb";
    static constexpr std::size_t fixed_size = 50;
    static constexpr int min_block_shift = 13;
    static constexpr int max_block_shift = 20;

    std::uint64_t fingerprint = 0;  ///< Of the rules.
    SectorSummary summary;
    bool distances = true;
    bool derived = false;  ///< It has no blocks: a ply of look-ahead recovers the values.
    Method method = Method::zstd;
    int level = 0;  ///< The one that zstd was run at, if it was. Reading does not need it.
    int block_shift = min_block_shift;  ///< A block has two to this power positions.
    std::uint64_t digest = 0;
    Bytes model{};  ///< The stored weights, if the method is `modelled`.
    std::vector<std::uint32_t> block_sizes{};

    /// The value of each symbol: those of most boards first, then the worst first.
    [[nodiscard]] std::vector<Value> values() const;
    [[nodiscard]] std::uint64_t blocks() const {
        return derived ? 0 : (summary.positions + (1U << block_shift) - 1) >> block_shift;
    }
    [[nodiscard]] std::uint64_t first_position(std::uint64_t block) const {
        return block << block_shift;
    }
    [[nodiscard]] std::size_t positions_in(std::uint64_t block) const;
    /// In bytes. No block is much larger than its symbols, at two bytes each.
    [[nodiscard]] std::uint32_t largest_block() const { return 3U << block_shift; }
    /// Ties a block's checksum to its game, sector, coding and place.
    [[nodiscard]] std::uint64_t seed(std::uint64_t block) const;
    /// A checksum of the sector's values that does not depend on how they are compressed.
    [[nodiscard]] std::uint64_t content_checksum() const;
};

[[nodiscard]] std::string sector_file(Sector sector);
[[nodiscard]] std::filesystem::path sector_path(const std::filesystem::path& folder, Sector sector);

/// The head's bytes. Their number does not depend on the digest or the sizes of the blocks.
[[nodiscard]] Bytes serialise(SectorHead head);

/// The fingerprint in a head, unchecked. Throws DatabaseError if the file is too short for one.
[[nodiscard]] std::uint64_t claimed_fingerprint(const ReadableFile& file);

/// Checks that the head is that of the index's sector under the rules of that fingerprint, and that
/// the blocks it lists end with the file. Throws DatabaseError.
[[nodiscard]] SectorHead read_head(const ReadableFile& file, std::uint64_t fingerprint,
                                   const SectorIndex& index);

}  // namespace moulin
