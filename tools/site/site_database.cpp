#include "tools/site/site_database.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>

#include "analysis/data/sampling.hpp"
#include "db/format/manifest.hpp"
#include "db/format/sector_reader.hpp"
#include "game/json.hpp"
#include "tools/terminal/shell.hpp"

namespace moulin::tools {

SiteDatabase::SiteDatabase(const Database& database, std::uint64_t max_piece_size)
    : folder(database.folder()), name(folder_title(folder)), place(site_databases + name + '/') {
    const std::vector<Sector> solved = solved_sectors(database);
    if (solved.empty()) {
        throw DatabaseError(Fault::not_solved, folder, "no sector is solved yet",
                            {Remedy::Action::finish, folder});
    }
    for (const Sector sector : solved) {
        size.bytes += database.summary(sector).bytes;
        search_depth = std::max(search_depth, database.search_depth(sector));
    }
    // Pieces grow for a database that would have more, since every visitor fetches the parts'
    // names.
    constexpr std::uint64_t most_pieces = 1 << 16;
    while (size.bytes > most_pieces * piece_size && 2 * piece_size <= max_piece_size) {
        piece_size *= 2;
    }
    const std::uint64_t part_size = 16 * piece_size;  // As in bindings/js/src/listing.js.

    const Layout layout(database.rules().board);
    Json json{{"kind", "moulin-files"}, {"piece_size", piece_size}};
    json["manifest"] = contents_of(manifest_path(folder));
    for (const Sector sector : solved) {
        const SectorReader reader(FolderStorage(folder), fingerprint(database.rules()),
                                  {layout, sector});
        const std::uint64_t length = reader.head().summary.bytes;
        Json& entry = json["files"][sector_file(sector)];
        entry = {{"size", length}, {"head", serialise(reader.head()).size()}};
        for (std::uint64_t at = 0; at < length; at += part_size) {
            const ByteRange range{sector_file(sector), at, std::min(part_size, length - at)};
            const std::string bytes = contents_of(folder / range.file, at, range.size);
            const std::string hash = content_name(bytes);
            entry["parts"].push_back(hash);
            parts.push_back({range, place + hash + '/', XXH3_64bits(bytes.data(), bytes.size())});
        }
        // After the parts, so that it also fails if the file was replaced while they were read.
        reader.check_blocks();
        size.files += (length + piece_size - 1) / piece_size;
    }
    json["version"] = content_name(json.dump());
    listing = json.dump() + '\n';
}

void SiteDatabase::write_pieces(SiteFolder& site) const {
    for (const auto& [range, pieces, checksum] : parts) {
        const std::string bytes = contents_of(folder / range.file, range.offset, range.size);
        if (XXH3_64bits(bytes.data(), bytes.size()) != checksum) {
            throw DatabaseError(Fault::busy, folder / range.file,
                                "it changed while it was being copied",
                                {Remedy::Action::wait, folder});
        }
        for (std::uint64_t at = 0; at < range.size; at += piece_size) {
            site.write_piece(fmt::format("{}{}-{}.bin", pieces, piece_size >> 10, at / piece_size),
                             std::string_view(bytes).substr(at, piece_size));
        }
    }
}

}  // namespace moulin::tools
