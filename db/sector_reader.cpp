#include "db/sector_reader.hpp"

#include <string>

#include "db/error.hpp"

namespace moulin {

SectorReader::SectorReader(const std::filesystem::path& folder, const ExpectedSector& expected)
    : path_(sector_path(folder, expected.sector)) {
    if (!sector_exists(folder, expected.sector)) {
        throw DatabaseError(Fault::not_solved, path_,
                            "the sector " + to_string(expected.sector) +
                                " is not solved yet; `moulin solve` finishes the database");
    }
    head_ = read_head(File(path_), expected);
    for (const ValueCount& count : head_.by_symbol()) values_.push_back(count.value);
    offsets_.resize(head_.blocks());
    std::uint64_t end = head_.summary.bytes;
    for (std::size_t block = offsets_.size(); block-- > 0;) {
        offsets_[block] = end -= head_.block_sizes[block];
    }
}

Bytes SectorReader::stored_block(const File& file, std::uint64_t block) const {
    Bytes bytes(head_.block_sizes[block]);
    file.read(offsets_[block], bytes);
    if (!unseal(bytes, head_.seed(block))) {
        throw damage(path_, "block " + std::to_string(block) + " fails its checksum");
    }
    return bytes;
}

void SectorReader::read_block(const File& file, std::uint64_t block, BlockDecoder& decoder,
                              SymbolBlock& symbols) const {
    if (!decoder.decode(stored_block(file, block), head_.positions_in(block), symbols)) {
        throw damage(path_, "block " + std::to_string(block) + " cannot be decoded");
    }
}

void SectorReader::check_blocks() const {
    const File file(path_);
    for (std::uint64_t block = 0; block < head_.blocks(); ++block) {
        static_cast<void>(stored_block(file, block));
    }
}

bool sector_exists(const std::filesystem::path& folder, Sector sector) {
    std::error_code error;
    // Any trouble but absence is left for the reading of the file to report.
    return std::filesystem::exists(sector_path(folder, sector), error) || error;
}

}  // namespace moulin
