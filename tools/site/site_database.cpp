#include "tools/site/site_database.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>

#include "analysis/data/sampling.hpp"
#include "db/format/manifest.hpp"
#include "db/format/sector_reader.hpp"
#include "game/json.hpp"
#include "tools/site/digest.hpp"
#include "tools/terminal/shell.hpp"

namespace moulin::tools {
namespace {

/// As in bindings/js/src/listing.js.
constexpr std::uint64_t pieces_in_part = 16;
/// Pieces grow for a database that would have more, since every visitor fetches the parts' names.
constexpr std::uint64_t most_pieces = 1 << 16;

}  // namespace

SiteDatabase::SiteDatabase(const Database& database, std::uint64_t max_piece_size)
    : folder_(database.folder()), name_(folder_title(folder_)) {
    const std::vector<Sector> solved = solved_sectors(database);
    for (const Sector sector : solved) {
        size_.bytes += database.summary(sector).bytes;
        search_depth_ = std::max(search_depth_, database.search_depth(sector));
    }
    if (solved.empty()) {
        throw DatabaseError(Fault::not_solved, folder_, "no sector is solved yet",
                            {Remedy::Action::finish, folder_});
    }
    while (size_.bytes > most_pieces * piece_size_ && 2 * piece_size_ <= max_piece_size) {
        piece_size_ *= 2;
    }

    const Layout layout(database.rules().board);
    const std::uint64_t part_size = pieces_in_part * piece_size_;
    Json listing;
    listing["kind"] = "moulin-files";
    listing["piece_size"] = piece_size_;
    listing["manifest"] = contents_of(manifest_path(folder_));
    for (const Sector sector : solved) {
        const SectorReader reader(folder_, fingerprint(database.rules()), {layout, sector});
        const std::uint64_t size = reader.head().summary.bytes;
        auto& entry = listing["files"][sector_file(sector)];
        entry["size"] = size;
        entry["head"] = serialise(reader.head()).size();
        for (std::uint64_t offset = 0; offset < size; offset += part_size) {
            Part part{sector_file(sector), offset, std::min(part_size, size - offset)};
            const std::string bytes = read(part);
            part.name = content_name(bytes);
            part.checksum = XXH3_64bits(bytes.data(), bytes.size());
            entry["parts"].push_back(part.name);
            parts_.push_back(part);
        }
        // After the parts, so that it also fails if the file was replaced while they were read.
        reader.check_blocks();
        size_.files += (size + piece_size_ - 1) / piece_size_;
    }
    listing["version"] = content_name(listing.dump());
    listing_ = listing.dump() + '\n';
}

std::string SiteDatabase::read(const Part& part) const {
    std::string bytes(part.size, '\0');
    File(folder_ / part.file)
        .read(part.offset, {reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size()});
    return bytes;
}

std::vector<std::string> SiteDatabase::piece_folders() const {
    std::vector<std::string> folders;
    folders.reserve(parts_.size());
    for (const Part& part : parts_) folders.push_back(place() + part.name + '/');
    return folders;
}

void SiteDatabase::write_pieces(SiteFolder& site) const {
    for (const Part& part : parts_) {
        const std::string bytes = read(part);
        if (XXH3_64bits(bytes.data(), bytes.size()) != part.checksum) {
            throw DatabaseError(Fault::busy, folder_ / part.file,
                                "it changed while it was being copied",
                                {Remedy::Action::wait, folder_});
        }
        for (std::uint64_t offset = 0; offset < part.size; offset += piece_size_) {
            site.write_piece(fmt::format("{}{}/{}-{}.bin", place(), part.name, piece_size_ >> 10,
                                         offset / piece_size_),
                             std::string_view(bytes).substr(offset, piece_size_));
        }
    }
}

}  // namespace moulin::tools
