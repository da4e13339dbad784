#include "solver/verify/checksums.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string_view>

#include "db/format/chains.hpp"
#include "db/location.hpp"
#include "solver/schedule/dispatcher.hpp"

namespace moulin {
namespace {

constexpr std::string_view published_list =
#include "checksums.inc"
    ;

std::string list_key(const Manifest& manifest) {
    return fmt::format("{:016x} {:<9} ", fingerprint(manifest.rules),
                       manifest.distances ? "distances" : "values");
}

std::optional<std::uint64_t> published_contents(const Manifest& manifest) {
    const std::string key = '\n' + list_key(manifest);
    const std::size_t line = published_list.find(key);
    if (line == std::string_view::npos) return std::nullopt;
    return std::stoull(std::string(published_list.substr(line + key.size(), 16)), nullptr, 16);
}

}  // namespace

SectorHead check_file(const SectorStore& store, Sector sector) {
    const SectorReader reader = store.open(sector);
    reader.check_blocks();
    const auto is_derived = [&](Sector each) {
        try {
            return store.open(each).head().derived;
        } catch (const DatabaseError&) {
            return false;  // That is a fault of its own.
        }
    };
    const int allowed = store.manifest().chained ? max_chain_length : 1;
    if (reader.head().derived && chain_length(store.graph(), sector, is_derived) > allowed) {
        throw overlong_chain(reader.path());
    }
    return reader.head();
}

FileCheck check_files(const std::filesystem::path& folder, const ProgressCallback& report) {
    const SectorStore store(folder, read_manifest(folder));
    const SectorGraph& graph = store.graph();
    std::set<Sector> present;
    std::vector<Task> tasks;  // Each costs its file's size.
    // Last to first, so that a running solve cannot seem to have skipped a sector.
    for (const Sector sector : std::vector(graph.sectors().rbegin(), graph.sectors().rend())) {
        if (!store.has_file(sector)) continue;
        present.insert(sector);
        std::error_code error;
        const auto bytes = std::filesystem::file_size(sector_path(folder, sector), error);
        tasks.push_back({.sectors = {sector}, .cost = error ? 1 : 1 + static_cast<double>(bytes)});
    }
    std::ranges::reverse(tasks);

    const std::set<Sector> needed = graph.successors_of(present);
    FileCheck check{{}, {}, 0, published_contents(store.manifest())};
    std::map<Sector, DatabaseError> errors;
    const auto check_successors = [&](Sector sector, bool derived) {
        for (const Sector next : graph.successors(sector)) {
            // A solve may stop between the two files of a cycle; nothing rests on the first yet.
            const bool half_done = !derived && !needed.contains(sector) && next == mirror(sector) &&
                                   graph.slides(next);
            if (half_done || present.contains(next)) continue;
            errors.try_emplace(next, Fault::not_solved, sector_path(folder, next),
                               "missing, and " + to_string(sector) + " needs it",
                               Remedy{Remedy::Action::finish, folder});
        }
    };
    run_tasks({.folder = folder, .report = report}, tasks, [&](const auto& sectors, RankGroup&) {
        const Sector sector = sectors.front();
        try {
            const SectorHead head = check_file(store, sector);
            check_successors(sector, head.derived);
            check.sound.push_back(sector);
            // A repack that was stopped leaves some files with distances among those without.
            if (head.distances != store.manifest().distances) check.contents.reset();
            if (check.contents) *check.contents += head.content_checksum();
        } catch (const DatabaseError& error) {
            errors.emplace(sector, error);
        }
        return 0;
    });
    if (check.sound != graph.sectors()) check.contents.reset();
    for (const Sector sector : graph.sectors()) {
        if (errors.contains(sector)) check.bad.push_back(errors.at(sector));
    }
    return check;
}

std::string checksum_line(const Manifest& manifest, std::uint64_t contents) {
    return fmt::format("{}{:016x} {}", list_key(manifest), contents, folder_name(manifest.rules));
}

}  // namespace moulin
