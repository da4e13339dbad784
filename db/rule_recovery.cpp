#include "db/rule_recovery.hpp"

#include <cstdint>
#include <set>
#include <system_error>
#include <vector>

#include "db/error.hpp"
#include "db/format/manifest.hpp"
#include "db/format/sector_head.hpp"
#include "db/storage/file.hpp"
#include "game/options/rule_table.hpp"
#include "game/variants.hpp"

namespace moulin {
namespace {

constexpr int longest_likely_limit = 200;
constexpr int longest_likely_endgame_limit = 20;

std::set<std::uint64_t> fingerprints_in(const std::filesystem::path& folder) {
    std::set<std::uint64_t> found;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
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

}  // namespace

std::optional<std::filesystem::path> foreign_file(const std::filesystem::path& folder) {
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
        std::filesystem::path name = entry.path().filename();
        const bool leftover = name == (manifest_path({}) += AtomicFile::suffix);
        if (!leftover && name != FolderLock::file_name && name != "lost+found") return name;
    }
    return std::nullopt;
}

bool holds_sectors(const std::filesystem::path& folder) {
    return !fingerprints_in(folder).empty();
}

bool was_solved_under(const std::filesystem::path& folder, const Rules& rules) {
    return fingerprints_in(folder).contains(fingerprint(rules));
}

std::optional<Rules> recover_rules(const std::filesystem::path& folder) {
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

}  // namespace moulin
