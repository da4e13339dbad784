#include "records/foreign/json_games.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "game/error.hpp"
#include "game/notation/move_scanner.hpp"
#include "game/options/sanmill_options.hpp"
#include "game/text.hpp"
#include "records/foreign/sanmill_rules.hpp"
#include "records/stated_rules.hpp"

namespace moulin {
namespace {

using JsonValue = nlohmann::json;

bool begins_with_key(std::string_view text) {
    text = trim_front(text);
    const std::size_t end = text.find('"', 1);
    return text.starts_with('"') && end != std::string_view::npos &&
           trim_front(text.substr(end + 1)).starts_with(':');
}

bool is_key_of_game(std::string_view key) {
    constexpr std::array<std::string_view, 7> keys = {"moves",    "linemoves", "line",   "mainline",
                                                      "movelist", "history",   "actions"};
    return std::ranges::count(keys, letters_and_digits(key)) > 0;
}

/// The tag that a member of a game's object stands for; empty if none.
std::string_view tag_of_key(std::string_view key) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 9> tags{{
        {"name", "Event"},
        {"title", "Event"},
        {"white", "White"},
        {"black", "Black"},
        {"result", "Result"},
        {"fen", "FEN"},
        {"startfen", "FEN"},
        {"position", "Position"},
        {"start", "Position"},
    }};
    const std::string bare = letters_and_digits(key);
    for (const auto& [name, tag] : tags) {
        if (name == bare) return tag;
    }
    return "";
}

/// Adds the rules that an object states, itself or under a key such as `rules`. Each replaces what
/// an outer object says of the same rule.
void add_stated_rules(const JsonValue& object, std::vector<Tag>& tags) {
    constexpr std::size_t longest_value = 100;
    for (const auto& member : object.items()) {
        const JsonValue& value = member.value();
        const std::string key = option_key(letters_and_digits(member.key()));
        const bool holds_rules =
            key == "rules" || key == "rulesettings" || key == "settings" || key == "options";
        if (holds_rules && value.is_object()) add_stated_rules(value, tags);
        if (value.is_structured() || value.is_null()) continue;
        Tag tag{
            key,
            (value.is_string() ? value.get<std::string>() : value.dump()).substr(0, longest_value)};
        if (value.is_string() && states_variant(tag)) {
            tag.name = "Variant";
        } else if (!is_rule_option(key)) {
            continue;
        }
        std::erase_if(tags, [&](const Tag& outer) { return outer.name == tag.name; });
        tags.push_back(std::move(tag));
    }
}

bool is_flat_list(const JsonValue& value) {
    return value.is_array() && !value.empty() &&
           std::none_of(value.begin(), value.end(),
                        [](const JsonValue& item) { return item.is_structured(); });
}

std::string plain_list(const JsonValue& value) {
    if (value.is_string()) return value.get<std::string>();
    std::string list = "[";
    for (const JsonValue& item : value)
        list += (item.is_string() ? item.get<std::string>() : item.dump()) + ", ";
    return list;
}

bool holds_only_moves(const JsonValue& list) {
    const std::vector<Token> tokens = MoveScanner().scan_lines(plain_list(list));
    return !tokens.empty() && std::ranges::all_of(tokens, &Token::names_points);
}

/// Walks a JSON value for its lists of moves.
struct GameFinder {
    std::vector<JsonGames::Entry> games;
    std::vector<JsonGames::Entry> others;  ///< Under keys that do not say that they are games.
    std::set<std::string> other_keys;

    /// `tags` are those that hold for all that is inside the value.
    void search(const JsonValue& value, const std::string& key, const std::vector<Tag>& tags) {
        if (value.is_object()) {
            search_object(value, key, tags);
        } else if (!is_flat_list(value)) {
            if (!value.is_array()) return;
            for (const JsonValue& item : value) search(item, key, tags);
        } else if (key.empty() || is_key_of_game(key)) {
            games.push_back({tags, plain_list(value)});
        } else if (holds_only_moves(value)) {
            other_keys.insert(key);
            others.push_back({tags, plain_list(value)});
            others.back().tags.push_back({"Event", key});
        }
    }

    void search_object(const JsonValue& object, const std::string& key, std::vector<Tag> shared) {
        // Beside a start that is a position, `position` is where the moves lead.
        const auto start = object.find("start");
        const bool has_start = start != object.end() && start->is_string();
        std::vector<Tag> own;
        for (const auto& member : object.items()) {
            const std::string_view tag = tag_of_key(member.key());
            if (tag.empty() || !member.value().is_string()) continue;
            if (member.key() == "position" && has_start) continue;
            own.push_back({std::string(tag), member.value().get<std::string>()});
        }
        add_stated_rules(object, shared);
        own.insert(own.end(), shared.begin(), shared.end());
        bool has_game = false;
        for (const auto& member : object.items()) {
            const JsonValue& value = member.value();
            if (is_key_of_game(member.key()) && (value.is_string() || is_flat_list(value))) {
                games.push_back({std::exchange(has_game, true) ? shared : own, plain_list(value)});
            } else if (member.key().find('/') == std::string::npos) {
                search(value, member.key().empty() ? key : member.key(), shared);
            } else {
                other_keys.insert(key);  // Under a position stands a choice of moves.
            }
        }
    }
};

}  // namespace

bool JsonGatherer::begins(std::string_view line, std::string_view next) {
    line = trim(line);
    if (line.empty()) return false;
    const std::string_view rest = trim_front(line.substr(1));
    if (line[0] == '{') return begins_with_key(rest.empty() ? next : rest);
    if (line[0] != '[') return false;
    return rest.empty() || rest[0] == '{' || rest[0] == '[' || rest[0] == '"';
}

bool JsonGatherer::add(std::string_view line) {
    (text_ += line) += '\n';
    bool in_string = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const char sign = line[i];
        if (sign == '"') in_string = !in_string;
        if (in_string) {
            i += sign == '\\' ? 1 : 0;
        } else if (sign == ']' || sign == '}') {
            --depth_;
        } else if ((sign == '[' || sign == '{') && ++depth_ > MoveScanner::max_nesting) {
            throw InputError(fmt::format("the JSON nests deeper than the limit of {}",
                                         MoveScanner::max_nesting));
        }
    }
    return depth_ <= 0;
}

JsonGames read_json_games(std::string_view text) {
    JsonValue document;
    try {
        document = JsonValue::parse(unquoted(text));
    } catch (const JsonValue::exception& error) {
        const std::string_view cause = error.what();
        throw InputError("the JSON that begins here is broken:" +
                             printable(cause.substr(cause.find(']') + 1, 200)),
                         "bad_json");
    }
    GameFinder finder;
    finder.search(document, "", {});
    // A book may also give each line under its name.
    if (finder.games.empty()) return {std::move(finder.others), {}};
    return {std::move(finder.games), {finder.other_keys.begin(), finder.other_keys.end()}};
}

}  // namespace moulin
