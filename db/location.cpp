#include "db/location.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <utility>

#include "db/format/manifest.hpp"
#include "game/error.hpp"
#include "game/rules_json.hpp"
#include "game/variants.hpp"

namespace moulin {
namespace fs = std::filesystem;
namespace {

fs::path from_environment(const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): we never set one.
    return value == nullptr ? "" : value;
}

/// That of the variant on the same board that differs least, if there is one.
std::string nearest_name(const Rules& rules) {
    std::vector<Variant> alike = variants();
    std::erase_if(alike, [&](const Variant& each) { return each.rules.board != rules.board; });
    const auto remoteness = [&](const Variant& each) {
        return std::pair(differences(each.rules, rules).size(),
                         std::abs(each.rules.stones.white - rules.stones.white));
    };
    return alike.empty() ? rules.name : std::ranges::min(alike, {}, remoteness).rules.name;
}

/// The rules' own name if a variant goes by it; else with a hash that tells them from that variant.
std::string game_name(Rules rules) {
    rules.move_limit = default_move_limit;
    rules.metric = Metric::capture;
    for (const Variant& variant : variants()) {
        if (variant.rules == rules) return variant.rules.name;
    }
    // Variants differ in optional keys alone, so several names could lead to these rules.
    if (format_version(rules) >= optional_keys_version) rules.name = nearest_name(rules);
    // The name comes from a user's file, so it must not be able to spell a path.
    std::string name = rules.name.substr(0, 40);
    std::replace_if(
        name.begin(), name.end(), [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    rules.name.clear();
    const std::string text = to_json(rules);
    return fmt::format("{}-{:08x}", name, XXH3_64bits(text.data(), text.size()) >> 32);
}

}  // namespace

fs::path database_home() {
    if (fs::path home = from_environment("MOULIN_HOME"); !home.empty()) return home;
    // The XDG specification calls a relative path invalid, and has it ignored.
    if (const fs::path data = from_environment("XDG_DATA_HOME"); data.is_absolute()) {
        return data / "moulin";
    }
    if (const fs::path home = from_environment("HOME"); !home.empty()) {
        return home / ".local/share/moulin";
    }
    throw InputError("neither MOULIN_HOME nor HOME is set, so name the database's folder");
}

std::string folder_name(const Rules& rules) {
    if (rules.metric == Metric::end) return game_name(rules) + "-end";
    return game_name(rules) + '-' + (rules.move_limit ? std::to_string(*rules.move_limit) : "none");
}

bool holds_database(const fs::path& folder) {
    std::error_code ignored;
    return fs::exists(manifest_path(folder), ignored);
}

std::vector<fs::path> find_databases(const fs::path& home) {
    std::vector<fs::path> found;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(home, ignored)) {
        if (holds_database(entry.path())) found.push_back(entry.path());
    }
    std::sort(found.begin(), found.end());
    return found;
}

}  // namespace moulin
