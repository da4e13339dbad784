#include "db/folder_contents.hpp"

#include <cstdint>
#include <set>
#include <system_error>
#include <vector>

#include "db/format/chains.hpp"
#include "db/format/sector_reader.hpp"
#include "db/location.hpp"
#include "game/options/rule_table.hpp"
#include "game/variants.hpp"

namespace moulin {
namespace fs = std::filesystem;
namespace {

constexpr int longest_likely_limit = 200;
constexpr int longest_likely_endgame_limit = 20;

std::set<std::uint64_t> fingerprints_in(const fs::path& folder) {
    std::set<std::uint64_t> found;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder, ignored)) {
        if (entry.path().extension() != SectorHead::extension) continue;
        try {
            found.insert(claimed_fingerprint(File(entry.path())));
        } catch (const DatabaseError&) {  // NOLINT(bugprone-empty-catch): others may be sound.
        }
    }
    return found;
}

/// The variants come first, so that a game keeps its own name.
std::vector<Rules> likely_games() {
    std::vector<Rules> games;
    for (const Variant& variant : variants()) games.push_back(variant.rules);
    for (const Variant& variant : variants()) {
        for (const Rule& rule : rule_table()) {
            if (rule.kind == Rule::Kind::limit || !rule.affects_play) continue;
            const int last = rule.words.empty() ? rule.most : std::ssize(rule.words) - 1;
            for (int value = rule.least; value <= last; ++value) {
                if (value == rule.get(variant.rules)) continue;
                rule.set(games.emplace_back(variant.rules), value);
            }
        }
        for (int stones = min_stones; stones < variant.rules.stones.white; ++stones) {
            games.emplace_back(variant.rules).stones.black = stones;
        }
        games.emplace_back(variant.rules).endgame_limit.reset();
        for (int limit = 1; limit <= longest_likely_endgame_limit; ++limit) {
            games.emplace_back(variant.rules).endgame_limit = limit;
        }
    }
    return games;
}

/// A repair may write a new manifest only among sectors that prove the rules to be the same.
Manifest recover_manifest(const fs::path& folder, const Rules& rules) {
    const SectorGraph graph(rules);
    const Layout layout(rules.board);
    std::optional<bool> distances;
    std::set<Sector> derived;
    for (const Sector sector : graph.sectors()) {
        try {
            const SectorReader file(FolderStorage(folder), fingerprint(rules), {layout, sector});
            distances = distances.value_or(true) && file.head().distances;
            if (file.head().derived) derived.insert(sector);
        } catch (const DatabaseError&) {  // NOLINT(bugprone-empty-catch): others may be sound.
        }
    }
    if (distances) return {rules, *distances, is_chained(graph, derived)};
    throw DatabaseError(Fault::wrong_rules, folder,
                        "it has no sound manifest, and no sector here was solved under these rules",
                        {Remedy::Action::repair_manifest, folder});
}

}  // namespace

bool has_database_name(const fs::path& file) {
    return file.filename() == manifest_file || file.extension() == SectorHead::extension;
}

void remove_leftovers(const fs::path& folder) {
    for (const auto& entry : fs::directory_iterator(folder)) {
        if (entry.path().extension() == AtomicFile::suffix &&
            has_database_name(entry.path().stem())) {
            fs::remove(entry.path());
        }
    }
}

std::uint64_t database_bytes(const fs::path& folder) {
    std::uint64_t bytes = 0;
    for (const auto& entry : fs::directory_iterator(folder)) {
        if (has_database_name(entry.path()) && entry.is_regular_file()) bytes += entry.file_size();
    }
    return bytes;
}

std::optional<fs::path> foreign_file(const fs::path& folder) {
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder, ignored)) {
        fs::path name = entry.path().filename();
        const bool leftover = name == (manifest_path({}) += AtomicFile::suffix);
        if (!leftover && name != FolderLock::file_name && name != "lost+found") return name;
    }
    return std::nullopt;
}

bool holds_sectors(const fs::path& folder) {
    return !fingerprints_in(folder).empty();
}

bool was_solved_under(const fs::path& folder, const Rules& rules) {
    return fingerprints_in(folder).contains(fingerprint(rules));
}

std::optional<Rules> recover_rules(const fs::path& folder) {
    const std::set<std::uint64_t> wanted = fingerprints_in(folder);
    if (wanted.empty()) return std::nullopt;
    for (Rules& rules : likely_games()) {
        const auto fits = [&](std::optional<int> move_limit, Metric metric) {
            rules.move_limit = move_limit;
            rules.metric = metric;
            return wanted.contains(fingerprint(rules));
        };
        if (fits(std::nullopt, Metric::capture) || fits(std::nullopt, Metric::end)) return rules;
        for (int limit = 1; limit <= longest_likely_limit; ++limit) {
            if (fits(limit, Metric::capture)) return rules;
        }
    }
    return std::nullopt;
}

FolderManifest find_manifest(const fs::path& folder, const Rules& rules, bool repair) {
    if (!holds_database(folder)) {
        const auto other = foreign_file(folder);
        if (!other) return {{rules}, false};
        if (!holds_sectors(folder)) {
            throw DatabaseError(Fault::no_database, folder,
                                "it holds other files, such as " + other->string() +
                                    ", and no database; a solve needs an empty or new folder");
        }
        if (repair) return {recover_manifest(folder, rules), false};
        throw DatabaseError(Fault::no_database, folder, "it holds sectors, but no manifest",
                            {Remedy::Action::repair_manifest, folder});
    }
    try {
        const Manifest manifest = read_manifest(folder);
        require_rules(folder, manifest.rules, rules);
        return {manifest, true};
    } catch (const DatabaseError& error) {
        if (!repair || error.fault() != Fault::damaged) throw;
        return {recover_manifest(folder, rules), false};
    }
}

}  // namespace moulin
