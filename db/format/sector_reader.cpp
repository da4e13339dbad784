#include "db/format/sector_reader.hpp"

#include <string>
#include <utility>

namespace moulin {

SectorReader::SectorReader(const Storage& storage, std::uint64_t fingerprint, SectorIndex index)
    : path_(sector_path(storage.location(), index.sector())), index_(std::move(index)) {
    const std::string file = sector_file(index_.sector());
    if (!storage.contains(file)) {
        throw DatabaseError(Fault::not_solved, path_,
                            "the sector " + to_string(index_.sector()) + " is not solved yet",
                            {Remedy::Action::finish, storage.location()});
    }
    head_ = read_head(*storage.open(file), fingerprint, index_);
    values_ = head_.values();
    if (head_.method == Method::modelled && !load_weights(head_.model, model_.emplace(values_))) {
        throw damage(path_, "its model cannot be decoded");
    }
    offsets_.resize(head_.blocks());
    std::uint64_t end = head_.summary.bytes;
    for (std::size_t block = offsets_.size(); block-- > 0;) {
        offsets_[block] = end -= head_.block_sizes[block];
    }
}

ByteRange SectorReader::range_of(std::uint64_t block) const {
    return {sector_file(index_.sector()), offsets_[block], head_.block_sizes[block]};
}

Bytes SectorReader::stored_block(const ReadableFile& file, std::uint64_t block) const {
    Bytes bytes(head_.block_sizes[block]);
    file.read(offsets_[block], bytes);
    if (!unseal(bytes, head_.seed(block))) {
        throw damage(path_, "block " + std::to_string(block) + " fails its checksum");
    }
    return bytes;
}

void SectorReader::read_block(const ReadableFile& file, std::uint64_t block, BlockDecoder& decoder,
                              SymbolBlock& symbols) const {
    const Bytes bytes = stored_block(file, block);
    const Run run{index_, head_.first_position(block), head_.positions_in(block)};
    if (model_ ? !decoder.decode(bytes, *model_, run, symbols)
               : !decoder.decode(bytes, run.size, symbols)) {
        throw damage(path_, "block " + std::to_string(block) + " cannot be decoded");
    }
}

void SectorReader::check_blocks() const {
    const File file(path_);
    for (std::uint64_t block = 0; block < head_.blocks(); ++block) {
        static_cast<void>(stored_block(file, block));
    }
}

DatabaseError SectorReader::unlisted_value() const {
    return damage(path_, "a block holds a value that its head does not list");
}

}  // namespace moulin
