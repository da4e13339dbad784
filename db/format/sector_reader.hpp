#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "db/codec/codec.hpp"
#include "db/error.hpp"
#include "db/format/sector_head.hpp"
#include "db/storage/file.hpp"

namespace moulin {

/// A sector's file with its head read and checked.
///
/// It keeps no descriptor, since a game can have more sectors than a process may have open files.
/// Each block's checksum proves that it still comes from the same file.
class SectorReader {
public:
    /// Throws DatabaseError: not solved if there is no file, else damaged.
    SectorReader(const Storage& storage, std::uint64_t fingerprint, SectorIndex index);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] const SectorIndex& index() const { return index_; }
    [[nodiscard]] const SectorHead& head() const { return head_; }
    /// The value of each symbol.
    [[nodiscard]] const std::vector<Value>& values() const { return values_; }

    /// Where a block is stored, with its checksum.
    [[nodiscard]] ByteRange range_of(std::uint64_t block) const;
    /// Decodes a block into `symbols`. `file` is this sector's, opened by the caller.
    void read_block(const ReadableFile& file, std::uint64_t block, BlockDecoder& decoder,
                    SymbolBlock& symbols) const;
    /// Checks every block's checksum without decoding it.
    void check_blocks() const;
    /// The error for a symbol that has no value.
    [[nodiscard]] DatabaseError unlisted_value() const;

private:
    /// Reads a block's compressed bytes, verifies their checksum and strips it.
    [[nodiscard]] Bytes stored_block(const ReadableFile& file, std::uint64_t block) const;

    std::filesystem::path path_;
    SectorIndex index_;
    SectorHead head_;
    std::optional<Model> model_;  // If its blocks are modelled.
    std::vector<Value> values_;
    std::vector<std::uint64_t> offsets_;
};

}  // namespace moulin
