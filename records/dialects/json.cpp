#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "records/dialects/dialects.hpp"

// Lists of moves, saved games, puzzles and opening books in JSON.

namespace moulin {
namespace {

using JsonValue = nlohmann::json;

/// Whether a line begins a JSON value, and not a comment or a plain list of moves.
bool begins_json(RecordText& text, std::string_view line) {
    if (line.empty() || (line[0] != '[' && line[0] != '{')) return false;
    std::string_view rest = trim_front(line.substr(1));
    if (line[0] == '[') return rest.empty() || begins_with_any(rest, {"{", "[", "\""});
    // Right after tags a brace begins a comment.
    if (text.games.has_tags() && !text.games.has_moves()) return false;
    if (rest.empty()) rest = text.peek();
    const std::size_t end = rest.find('"', 1);
    return rest.starts_with('"') && end != std::string_view::npos &&
           trim_front(rest.substr(end + 1)).starts_with(':');
}

/// Takes a line off as far as it belongs to a value that is open to that depth. Throws
/// InputError if it nests too deeply, for the walks below recurse.
std::string_view take_json(std::string_view& line, int& depth) {
    std::size_t size = 0;
    for (bool in_string = false; size < line.size() && (size == 0 || depth > 0); ++size) {
        const char sign = line[size];
        if (sign == '"') in_string = !in_string;
        if (in_string) {
            size += sign == '\\' ? 1 : 0;
        } else {
            depth += (sign == '[' || sign == '{' ? 1 : 0) - (sign == ']' || sign == '}' ? 1 : 0);
            require_at_most(depth, max_nesting, "levels of nested JSON");
        }
    }
    return take_front(line, size);
}

bool is_key_of_game(std::string_view key) {
    return is_one_of(letters_and_digits(key), {"moves", "linemoves", "line", "mainline", "movelist",
                                               "history", "movehistory", "actions"});
}

bool is_flat(const JsonValue& value) {
    return std::none_of(value.begin(), value.end(), std::mem_fn(&JsonValue::is_structured));
}

bool holds_game(const JsonValue& value) {
    if (!value.is_object()) return false;
    for (const auto& member : value.items()) {
        const bool may_be_list = member.value().is_array() || member.value().is_string();
        if (may_be_list && is_key_of_game(member.key())) return true;
    }
    return false;
}

/// Of a value that holds no other, or of a list of such.
std::string text_of(const JsonValue& value) {
    if (value.is_string()) return value.get<std::string>();
    if (!value.is_structured()) return value.is_null() ? "" : value.dump();
    std::string list;
    for (const JsonValue& item : value) {
        if (item.is_structured()) continue;
        const std::string text = text_of(item);
        list.append(text.empty() ? "?" : text).append(", ");  // A gap must show among moves.
    }
    return list;
}

/// A line for each value of a board that does not stand for an empty point.
std::string stones_in(const JsonValue& board) {
    std::string stones;
    for (const auto& point : board.items()) {
        if (point.value().is_structured()) {
            stones += stones_in(point.value());
        } else if (const std::string stone = letters_and_digits(text_of(point.value()));
                   !is_one_of(stone, {"", "0", "empty", "none", "false"}) || point.value() == "@") {
            stones += letters_and_digits(point.key()) + ' ' + stone + '\n';
        }
    }
    return stones;
}

/// The members of an object, and those of its parts such as `rules`. A part that holds lists may be
/// a game or a final state, so it counts only as the header of a game, such as `metadata`.
void add_fields(const JsonValue& object, const std::string& prefix, bool is_game, Fields& fields) {
    for (const auto& member : object.items()) {
        const JsonValue& value = member.value();
        const std::string name = (prefix + letters_and_digits(member.key())).substr(0, 120);
        const std::size_t count = fields.size();
        if (!value.is_structured()) {
            fields.push_back({name, text_of(value)});
        } else if (value.is_object() && !holds_game(value)) {
            const bool holds_rules =
                is_one_of(name, {"rules", "rulesettings", "settings", "options"});
            const bool is_header =
                is_game && holds_any(name, {"meta", "head", "tags", "info", "config", "setup",
                                            "start", "initial"});
            if (holds_rules || is_header || is_flat(value))
                add_fields(value, holds_rules ? "" : name, is_game, fields);
        }
        // A start in a form of its own must be refused, and not passed over.
        const auto is_position = [](const Tag& field) { return looks_like_position(field.value); };
        std::string_view rest = name;
        const bool is_start = take_prefix(rest, {"initial", "starting", "start", "setup"});
        if (value.is_structured() &&
            (is_one_of(rest, {"board", "position", "boardstate"}) ||
             (is_start && is_one_of(rest, {"state", "stones", "pieces"}))) &&
            std::none_of(fields.begin() + static_cast<std::ptrdiff_t>(count), fields.end(),
                         is_position) &&
            !stones_in(value).empty()) {
            fields.push_back(is_start ? Tag{"start", value.dump()}
                                      : Tag{"board stones", stones_in(value)});
        }
    }
}

GameTags with_tags_of(const JsonValue& object, GameTags tags) {
    Fields fields;
    add_fields(object, "", holds_game(object), fields);
    tags.add(fields);
    return tags;
}

/// The fields, and after them the members of a ply's object.
Fields members_of(const JsonValue& ply, Fields fields) {
    for (const auto& member : ply.items()) {
        if (member.value().is_object()) continue;
        fields.push_back({letters_and_digits(member.key()), text_of(member.value())});
    }
    return fields;
}

bool are_named_moves(const Tokens& moves) {
    return moves.names_points() &&
           !moves.any([](const Token& each) { return each.is_played() && !each.names_points(); });
}

/// Walks a JSON value for its lists of moves.
class GameFinder {
public:
    using Found = std::pair<GameTags, Tokens>;

    explicit GameFinder(RecordText& text) : text_(text) {}

    void search(const JsonValue& value, const std::string& key, GameTags tags) {
        const bool is_game = key.empty() || is_key_of_game(key);
        if (value.is_object()) {
            search_object(value, key, std::move(tags));
        } else if (value.is_string() && is_key_of_game(key)) {
            games.push_back({std::move(tags), text_.scan(text_of(value))});
        } else if (!value.is_array() || value.empty()) {
            return;
        } else if (std::optional<Tokens> moves = list_of_moves(value, key, tags); !moves) {
            for (const JsonValue& item : value) {
                if (item.is_structured()) search(item, key, tags);
            }
        } else if (is_game) {
            games.push_back({std::move(tags), std::move(*moves)});
        } else if (are_named_moves(*moves)) {
            other_keys.insert(in_quotes(key));
            if (side_named(key)) return loose.append(text_.scan(text_of(value)), side_named(key));
            tags.add({{"name", key}});
            others.push_back({std::move(tags), std::move(*moves)});
        }
    }

    /// The ply that an object stands for, itself or one level down; none if it is no ply. Unless
    /// `counts_turns`, the key `turn` may number the player and not the move.
    [[nodiscard]] Tokens ply_of(const JsonValue& object, bool counts_turns) const {
        // A query's answer lists the moves that could be played, each with its distance.
        if (holds_game(object) || object.contains("distance")) return {};
        const Fields own = members_of(object, {});
        Tokens tokens = moves_in(own, text_.notation);
        constexpr std::size_t most_members = 100;
        for (const auto& member : object.items()) {
            if (object.size() > most_members) break;
            const bool is_advice = holds_any(to_lower(member.key()), {"best"});
            if (!are_named_moves(tokens) && member.value().is_object() && !is_advice)
                tokens = moves_in(members_of(member.value(), own), text_.notation);
        }
        if (tokens.empty()) return tokens;
        // Each program has its own numbers for the points.
        if (!are_named_moves(tokens)) return {{{Token::Kind::unknown, object.dump()}}};
        const auto number = std::ranges::find_if(own, [&](const Tag& field) {
            return to_int(field.value) >= 0 &&
                   is_one_of(field.name, {"ply", "plynumber", "move", "movenumber", "moveno", "n",
                                          "no", "number", counts_turns ? "turn" : "ply"});
        });
        if (number != own.end())
            tokens.insert(tokens.begin(), text_.move_number(leading_number(number->value)));
        return tokens;
    }

    std::vector<Found> games;
    std::vector<Found> others;  ///< Under keys that do not say that they are games.
    Tokens loose;               ///< Under keys that name a side.
    std::set<std::string> other_keys;

private:
    void search_object(const JsonValue& object, const std::string& key, GameTags tags) {
        tags = with_tags_of(object, std::move(tags));
        for (const auto& member : object.items()) {
            if (holds_any(member.key(), {"/"})) {
                other_keys.insert(in_quotes(key));  // Under a position stands a choice of moves.
            } else if (member.value().is_structured() || is_key_of_game(member.key())) {
                search(member.value(), member.key().empty() ? key : member.key(), tags);
            }
        }
    }

    /// None if the array is a list of other things, such as games.
    std::optional<Tokens> list_of_moves(const JsonValue& list, const std::string& key,
                                        GameTags& tags) const {
        if (is_flat(list)) return text_.scan('[' + text_of(list));
        const auto is_pair = [](const JsonValue& item) {
            return item.is_array() && item.size() <= 2 && is_flat(item);
        };
        const bool are_pairs =
            is_key_of_game(key) && std::all_of(list.begin(), list.end(), is_pair);
        Tokens tokens;
        bool has_ply = are_pairs;
        const bool counts_turns = list.back().contains("turn") && list.back()["turn"] > 2;
        for (const JsonValue& item : list) {
            if (holds_game(item) || (item.is_array() && !are_pairs)) return std::nullopt;
            Tokens ply =
                item.is_object() ? ply_of(item, counts_turns) : text_.scan('[' + text_of(item));
            has_ply = has_ply || (item.is_object() && !ply.empty());
            if (ply.empty() && !holds_any(item.dump(), {"resign"}))
                ply.push_back({Token::Kind::unknown, item.dump()});
            std::ranges::move(ply, std::back_inserter(tokens));
        }
        if (!has_ply || !(is_key_of_game(key) || are_named_moves(tokens))) return std::nullopt;
        // A review gives the position before each ply.
        if (const auto start = list[0].find("position");
            start != list[0].end() && list[0].contains("before")) {
            tags.add({{"start", text_of(*start)}});
        }
        return tokens;
    }

    RecordText& text_;
};

void add_json_games(RecordText& text, const std::string& json) {
    JsonValue document;
    try {
        document = JsonValue::parse(json);
    } catch (const JsonValue::exception& error) {
        const std::string_view cause = error.what();
        return text.games.add_faulty_game({"the JSON that begins here is broken:" +
                                               printable(cause.substr(cause.find(']') + 1, 200)),
                                           "bad_json"});
    }
    GameFinder finder(text);
    finder.search(document, "", {});
    const std::string start = std::exchange(text.json_start, {});
    if (finder.games.empty()) {
        // A book may give each line under its name, and JSON Lines may have one ply a line.
        finder.games = std::move(finder.others);
        const bool is_other_object = finder.games.empty() && document.is_object();
        if (is_other_object && finder.loose.empty()) finder.loose = finder.ply_of(document, false);
        if (are_named_moves(finder.loose)) {
            if (text.games.is_at_start() && looks_like_position(start))
                text.games.add_position(start, {}, /*is_command=*/false);
            text.games.add_moves(std::move(finder.loose));
        } else if (is_other_object && !holds_game(document)) {
            text.json_start = with_tags_of(document, {}).start();
        }
    } else if (!finder.other_keys.empty()) {
        constexpr std::size_t most_named = 5;
        std::vector<std::string> keys(finder.other_keys.begin(), finder.other_keys.end());
        keys.resize(std::min(keys.size(), most_named));
        const std::string list = fmt::format("{}", fmt::join(keys, ", "));
        text.games.warn({"the JSON also has moves that are not read as games, under " + list,
                         "moves_in_json",
                         {{"keys", list}}});
    }
    for (auto& [tags, moves] : finder.games) tags.add_game_to(text.games, std::move(moves));
}

}  // namespace

bool read_json(RecordText& text, std::string_view line) {
    line = trim(line);
    if (!begins_json(text, line)) return false;
    text.read_row = nullptr;
    // In files that were joined, one value follows another at once.
    do {
        text.games.line = text.line_number;
        int depth = 0;
        std::string json(take_json(line, depth));
        while (depth > 0 && !text.peek().empty()) {
            line = text.take_peeked();
            (json += '\n') += take_json(line, depth);
        }
        add_json_games(text, json);
        take_prefix(line, {",", ";"});
        line = trim(line);
    } while (begins_json(text, line));
    return read_pgn(text, line);
}

}  // namespace moulin
