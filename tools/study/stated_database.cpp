#include "tools/study/stated_database.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "db/format/manifest.hpp"
#include "db/location.hpp"
#include "game/options/given_rules.hpp"
#include "game/options/idle_rules.hpp"
#include "game/variants.hpp"
#include "tools/terminal/remedy.hpp"
#include "tools/terminal/shell.hpp"

namespace moulin::tools {
namespace {

/// A text whose beginning can be read several times, even from a pipe.
class RereadText {
public:
    explicit RereadText(ByteSource source) : source_(std::move(source)) {}

    [[nodiscard]] std::optional<ReadGame> first_game(const Rules& rules, Notation notation) {
        std::size_t offset = 0;
        const auto again = [&](std::span<char> buffer) {
            if (offset == seen_.size()) read_more(buffer);
            const std::size_t count = seen_.copy(buffer.data(), buffer.size(), offset);
            offset += count;
            return count;
        };
        return RecordReader(rules, again, notation).read();
    }

    /// Gives up rereading, and returns a source of the whole text.
    [[nodiscard]] ByteSource release() && {
        return [seen = std::move(seen_), rest = std::move(source_),
                offset = std::size_t{0}](std::span<char> buffer) mutable {
            if (offset == seen.size()) return rest(buffer);
            const std::size_t count = seen.copy(buffer.data(), buffer.size(), offset);
            offset += count;
            return count;
        };
    }

private:
    /// Each later reading must meet the same end, or the same error.
    void read_more(std::span<char> buffer) {
        try {
            const std::size_t count = source_(buffer);
            seen_.append(buffer.data(), count);
            if (count == 0) source_ = bytes_of("");
        } catch (const InputError& error) {
            source_ = [error](std::span<char> /*buffer*/) -> std::size_t { throw error; };
            throw;
        }
    }

    ByteSource source_;
    std::string seen_;
};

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
    return game.stated_rules || (game.fault && game.fault->code() == "other_rules");
}

/// `stated` is none for a board of the user's own, which only its database describes.
std::optional<StatedDatabase> solved_match(RereadText& text, Notation notation,
                                           const std::optional<Rules>& stated) {
    for (const std::filesystem::path& folder : find_databases(database_home())) {
        try {
            const Rules rules = read_manifest(folder).rules;
            if (stated && without_idle_rules(with_limit_of(rules, *stated), rules) != rules)
                continue;
            const std::optional<ReadGame> game = text.first_game(rules, notation);
            if (game && !has_other_rules(*game)) return StatedDatabase{rules, folder};
        } catch (const DatabaseError&) {
            continue;  // The damage of another game's database is no concern of this one.
        }
    }
    return std::nullopt;
}

StatedDatabase database_for(RereadText& text, Notation notation) {
    const Rules standard = variant_rules("nine");
    const ReadGame game = text.first_game(standard, notation).value_or(ReadGame{});
    const std::optional<Rules> stated =
        game.stated_rules ? named_by_nearest_variant(*game.stated_rules) : std::nullopt;
    const Rules rules = stated.value_or(standard);
    const StatedDatabase usual{rules, database_home() / folder_name(rules)};
    if (!has_other_rules(game) || (stated && holds_database(usual.folder))) return usual;
    return solved_match(text, notation, stated).value_or(usual);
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
    RereadText reread(std::move(text));
    StatedDatabase found = database_for(reread, notation);
    text = std::move(reread).release();
    return found;
}

std::optional<std::string> shortest_options_for(const Rules& rules) {
    const std::optional<Rules> named = named_by_nearest_variant(rules);
    if (!named) return std::nullopt;
    return options_for(without_idle_rules(*named, variant_rules(named->name)));
}

}  // namespace moulin::tools
