#include "tools/study/stated_database.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "db/format/manifest.hpp"
#include "db/location.hpp"
#include "game/options/idle_rules.hpp"
#include "game/options/rule_table.hpp"
#include "game/variants.hpp"
#include "tools/terminal/remedy.hpp"
#include "tools/terminal/shell.hpp"

namespace moulin::tools {
namespace {

/// Reads the first game of a text and then puts the text back, even if it comes from a pipe.
std::optional<ReadGame> peek_game(ByteSource& text, const Rules& rules, Notation notation) {
    std::string seen;
    // Each later reading must meet the same end, or the same error.
    const auto keeping = [&](std::span<char> buffer) {
        try {
            const std::size_t count = text(buffer);
            seen.append(buffer.data(), count);
            if (count == 0) text = bytes_of("");
            return count;
        } catch (const InputError& error) {
            text = [error](std::span<char> /*buffer*/) -> std::size_t { throw error; };
            throw;
        }
    };
    std::optional<ReadGame> game = RecordReader(rules, keeping, notation).read();
    text = [front = std::move(seen), rest = std::move(text)](std::span<char> buffer) mutable {
        if (front.empty()) return rest(buffer);
        const std::size_t count = front.copy(buffer.data(), buffer.size());
        front.erase(0, count).shrink_to_fit();
        return count;
    };
    return game;
}

/// The rules under the name of the variant from which the fewest options lead to them.
std::optional<Rules> named_by_nearest_variant(Rules rules) {
    std::optional<std::tuple<std::ptrdiff_t, bool, std::string, std::string>> nearest;
    for (const Variant& variant : variants()) {
        if (variant.rules.board != rules.board) continue;
        rules.name = variant.rules.name;
        const std::string options = options_for(rules);
        // People know a game by its stones, and its folder is named after the variant.
        const std::tuple ranked(std::ranges::count(options, ' '),
                                variant.rules.stones.white != rules.stones.white, options,
                                rules.name);
        if (!nearest || ranked < *nearest) nearest = ranked;
    }
    if (!nearest) return std::nullopt;
    rules.name = std::get<3>(*nearest);
    return rules;
}

bool has_other_rules(const ReadGame& game) {
    return game.fault && (game.stated_rules || game.fault->code() == "other_rules");
}

}  // namespace

Database StatedDatabase::open(std::size_t cache_bytes) const {
    try {
        Database database(folder, cache_bytes);
        require_rules(folder, database.rules(), rules);
        return database;
    } catch (const DatabaseError& error) {
        if (std::filesystem::exists(folder)) throw;
        const Rules plain = without_idle_rules(rules, variant_rules(rules.name));
        const std::string options = plain == variant_rules("nine") ? "" : options_for(plain);
        throw AdvisedError(error, {"make one with", program() + " solve" + options});
    }
}

StatedDatabase find_stated_database(ByteSource& text, Notation notation) {
    const Rules standard = variant_rules("nine");
    const ReadGame game = peek_game(text, standard, notation).value_or(ReadGame{});
    // None for a board of the user's own, which only its database describes.
    const std::optional<Rules> stated =
        game.stated_rules ? named_by_nearest_variant(*game.stated_rules) : std::nullopt;
    const Rules wanted = stated.value_or(standard);
    StatedDatabase usual{wanted, database_home() / folder_name(wanted)};
    if (!has_other_rules(game) || (stated && holds_database(usual.folder))) return usual;
    for (const std::filesystem::path& folder : find_databases(database_home())) {
        try {
            const Rules rules = read_manifest(folder).rules;
            if (stated && without_idle_rules(with_limit_of(rules, *stated), rules) != rules)
                continue;
            const std::optional<ReadGame> again = peek_game(text, rules, notation);
            if (again && !has_other_rules(*again)) return {rules, folder};
        } catch (const DatabaseError&) {
            continue;  // The damage of another game's database is no concern of this one.
        }
    }
    return usual;
}

std::optional<std::string> shortest_options_for(const Rules& rules) {
    const std::optional<Rules> named = named_by_nearest_variant(rules);
    if (!named) return std::nullopt;
    return options_for(without_idle_rules(*named, variant_rules(named->name)));
}

}  // namespace moulin::tools
