#include "db/format/manifest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <xxhash.h>

#include <algorithm>
#include <utility>

#include "db/error.hpp"
#include "db/storage/file.hpp"
#include "game/json.hpp"
#include "game/rules_json.hpp"
#include "indexing/symmetry.hpp"

namespace moulin {
namespace {

constexpr std::uint64_t max_manifest_bytes = 1 << 20;
constexpr int max_depth = 8;
constexpr int chained_version = 2;
constexpr int large_board_version = 4;
constexpr int newest_version = 4;

DatabaseError damaged(const std::filesystem::path& file, const std::string& problem) {
    return {Fault::damaged,
            file,
            "damaged: " + problem,
            {Remedy::Action::repair_manifest, file.parent_path()}};
}

/// A rule's value as docs/format.md spells it in the fingerprint.
std::string fingerprint_word(const Rule& rule, const Rules& rules) {
    const int value = rule.get(rules).value_or(0);
    if (rule.kind == Rule::Kind::on_off) return value != 0 ? "true" : "false";
    return rule.spell(value);
}

Json manifest_json(const Manifest& manifest) {
    const Board& board = manifest.rules.board;
    const Folding folding = fold(board);
    std::vector<std::string> symmetries;
    for (const Symmetry& symmetry : folding.symmetries) {
        symmetries.push_back(board.names(std::span(symmetry).first(board.size())));
    }
    const int version =
        std::max(format_version(manifest.rules), manifest.chained ? chained_version : 1);
    Json json{{"format", "moulin"},
              {"version", version},
              {"rules", parse_json(to_json(manifest.rules))},
              {"fingerprint", fmt::format("{:016x}", fingerprint(manifest.rules))},
              {"distances", manifest.distances},
              {"lane_points", board.names(folding.lane_points)},
              {"symmetries", symmetries}};
    if (manifest.chained) json["chained"] = true;
    return json;
}

}  // namespace

std::uint64_t fingerprint(const Rules& rules) {
    std::string text = rules.board.names(rules.board.points());
    for (const Line& line : rules.board.lines()) text += ',' + rules.board.names(line);
    char separator = ';';
    for (const Rule& rule : rule_table()) {
        if (!rule.is_written(rules)) continue;
        text += std::exchange(separator, ' ');
        // Any of the added rules may be absent, so their place does not tell them apart.
        if (rule.added) text += fmt::format("{}=", rule.key);
        text += fingerprint_word(rule, rules);
    }
    return XXH3_64bits(text.data(), text.size());
}

int format_version(const Rules& rules) {
    int version = handicap(rules) == 0 ? 1 : optional_keys_version;
    if (rules.board.size() > max_points_of_version_3) version = large_board_version;
    for (const Rule& rule : rule_table()) {
        if (rule.added && rule.is_written(rules)) {
            version = std::max(version, rule.added->format_version);
        }
    }
    return version;
}

std::string to_json(const Manifest& manifest) {
    return manifest_json(manifest).dump(2) + '\n';
}

Manifest parse_manifest(std::string_view text, const std::filesystem::path& file) {
    try {
        const Json found = parse_json(text, {max_depth});
        if (found.at("format") != "moulin") throw damaged(file, "it is not moulin's");
        const Json& version = found.at("version");
        if (version.is_number_integer() && version > newest_version) {
            throw DatabaseError(Fault::newer_format, file,
                                fmt::format("its format is version {}, and this moulin reads up to "
                                            "version {}",
                                            version.dump(), newest_version),
                                {Remedy::Action::upgrade, file.parent_path()});
        }
        Manifest manifest{parse_rules(found.at("rules").dump()), found.at("distances").get<bool>(),
                          found.value("chained", false)};
        // Unlike ==, this does not mind the order of the keys.
        if (!Json::diff(found, manifest_json(manifest)).empty()) {
            throw damaged(file, "its parts do not agree");
        }
        return manifest;
    } catch (const Json::exception& error) {
        throw damaged(file, error.what());
    } catch (const InputError& error) {
        throw damaged(file, error.what());
    }
}

Manifest read_manifest(const Storage& storage) {
    if (!storage.contains(manifest_file)) {
        throw DatabaseError(Fault::no_database, storage.location(), "no database here",
                            {Remedy::Action::create, storage.location()});
    }
    const auto file = storage.open(manifest_file);
    if (file->size() > max_manifest_bytes) throw damaged(file->path(), "it is larger than 1 MiB");
    Bytes bytes(file->size());
    file->read(0, bytes);
    return parse_manifest(std::string(bytes.begin(), bytes.end()), file->path());
}

Manifest read_manifest(const std::filesystem::path& folder) {
    return read_manifest(FolderStorage(folder));
}

void require_rules(const std::filesystem::path& folder, const Rules& found, const Rules& wanted) {
    if (found == wanted) return;
    throw DatabaseError(Fault::wrong_rules, folder,
                        fmt::format("this database was made for other rules ({}): {}", found.name,
                                    fmt::join(differences(found, wanted), "; ")),
                        {Remedy::Action::choose_again, folder});
}

}  // namespace moulin
