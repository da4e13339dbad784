#include <algorithm>
#include <utility>

#include "game/options/sanmill_options.hpp"
#include "records/dialects/dialects.hpp"
#include "records/sanmill_rules.hpp"
#include "records/stated_rules.hpp"

namespace moulin {
namespace {

/// One ply, from fields such as `notation`, or `from`, `to` and `capture`.
std::string ply_in(const Fields& fields, Notation notation) {
    const auto is_move = [&](std::string_view text) {
        return scan(text, notation).are_only_moves();
    };
    std::string ply;
    for (const std::string_view name : {"notation", "move", "moves", "san", "text", "action"}) {
        if (ply.empty() && is_move(value_of(fields, {name}))) ply = value_of(fields, {name});
    }
    const std::string_view to = value_of(fields, {"to", "point", "position", "pos"});
    if (ply.empty() && is_move(to)) {
        const std::string kind = to_lower(value_of(fields, {"type", "action", "kind"}));
        if (const std::string_view from = value_of(fields, {"from"}); is_move(from))
            (ply = from) += '-';
        if (ply.empty() && is_one_of(kind, {"remove", "removal", "capture", "take"})) ply = "x";
        ply += to;
    }
    if (scan(ply, notation).any([](const Token& each) { return !each.move.victim.empty(); }))
        return ply;
    const std::string_view victims =
        value_of(fields, {"capture", "captures", "captured", "remove", "removed", "take", "taken"});
    for (const Token& victim : scan(victims, notation)) {
        if (victim.names_points()) ply += (victim.is_capture() ? " " : " x") + victim.text;
    }
    return std::string(trim(ply));
}

/// How surely a field gives the position in which the moves begin; 0 if it does not.
int rank_as_start(const Tag& field) {
    const std::string& name = field.name;
    const bool has_its_shape = looks_like_position(field.value);
    const bool is_number_or_switch =
        is_digit(field.value[0]) || is_one_of(field.value, {"true", "false"});
    if (!has_its_shape && is_number_or_switch) return 0;
    const bool names_position =
        name.ends_with("fen") || name.ends_with("position") || name.ends_with("pos");
    if (holds_any(name, {"initial", "start", "setup"}))
        return has_its_shape || names_position || name == "start" ? 4 : 0;
    if (name == "fen") return 3;
    if (name == "position") return 2;
    return has_its_shape && !holds_any(name, {"final", "end", "last", "current", "after"}) ? 1 : 0;
}

bool lets_black_begin(const Tag& field) {
    const std::string& name = field.name;
    const bool names_first = is_one_of(name, {"first", "starts", "starter", "begins"}) ||
                             (holds_any(name, {"first", "start", "initial"}) &&
                              holds_any(name, {"player", "colo", "side", "turn", "move"}));
    return names_first && (side_named(field.value) == Color::black ||
                           (field.value == "2" && name.ends_with("player")));
}

/// Whether the moves leave just so many stones. A few may do so by chance, so the last move's point
/// must then be named among them.
bool are_left_by(std::string_view stones, const Tokens& moves) {
    int left = 0;
    std::string last;
    for (const Token& token : moves) {
        const WrittenMove& move = token.move;
        left += (move.from.empty() && !move.to.empty() ? 1 : 0) - (move.victim.empty() ? 0 : 1);
        if (!move.to.empty()) last = to_lower(move.to);
    }
    constexpr int few = 4;
    return left == std::ranges::count(stones, '\n') && (left > few || holds_any(stones, {last}));
}

}  // namespace

std::string_view value_of(const Fields& fields, Spellings names) {
    for (const std::string_view name : names) {
        const auto found = std::ranges::find(fields, name, &Tag::name);
        if (found != fields.end() && !found->value.empty()) return found->value;
    }
    return "";
}

Tokens moves_in(const Fields& fields, Notation notation) {
    Tokens tokens;
    // Some programs count the players from 0.
    const std::string_view mover = value_of(fields, {"side", "color", "colour", "player", "turn"});
    const auto side = mover.ends_with('1') ? std::nullopt : side_named(mover);
    tokens.append(scan(ply_in(fields, notation), notation), side);
    if (!tokens.empty()) return tokens;
    for (const Color color : {Color::white, Color::black}) {
        for (const Tag& field : fields) {
            if (side_named(field.name) == color) tokens.append(scan(field.value, notation), color);
        }
    }
    if (!tokens.empty()) return tokens;
    // No point is named, so this is PlayOK's numbers or a fault.
    tokens.append(scan(value_of(fields, {"notation", "move", "moves"}), notation), side);
    if (const std::string_view to = value_of(fields, {"to"}); tokens.empty() && !to.empty())
        tokens.push_back({Token::Kind::word, "to " + std::string(to)});
    return tokens;
}

void GameTags::add(const Fields& fields) {
    // Every game within an object gets a copy of its tags.
    constexpr std::size_t longest_value = 256;
    for (const Tag& field : fields) {
        if (field.value.empty()) continue;
        black_begins_ = black_begins_ || lets_black_begin(field);
        if (is_one_of(field.name, {"turn", "tomove", "sidetomove", "playertomove"}))
            is_blacks_turn_ = side_named(field.value) == Color::black;
        if (field.name == "board stones") stones_ = field.value.substr(0, 4 * longest_value);
        Tag tag{option_key(field.name), field.value.substr(0, longest_value)};
        if (is_one_of(tag.name, {"name", "title", "event"})) {
            tag.name = "Event";
        } else if (is_one_of(tag.name, {"white", "black", "result"})) {
            tag.name[0] += 'A' - 'a';
        } else if (const int rank = rank_as_start(field); rank >= start_rank_) {
            start_rank_ = rank;
            tag = {"Position", is_one_of(tag.value, {"startpos", "standard"}) ? "" : tag.value};
        } else if (!to_int(tag.value) && states_variant(tag)) {
            tag.name = "Variant";
        } else if (!is_rule_option(tag.name)) {
            continue;
        }
        std::erase_if(tags_, [&](const Tag& outer) { return outer.name == tag.name; });
        tags_.push_back(std::move(tag));
    }
}

void GameTags::add_game_to(GameCollector& games, Tokens moves) const {
    games.part_games();
    const auto first = std::ranges::find_if(moves, &Token::is_played);
    if (first != moves.end() && std::ranges::count(tags_, "Position", &Tag::name) == 0) {
        if (!stones_.empty() && !are_left_by(stones_, moves)) {
            games.warn(
                {"the JSON has a board that is not read, so the moves begin on the empty "
                 "one; if they begin there, give it as a position under the key start",
                 "position_in_remark"});
        }
        if (!first->side && black_begins_) first->side = Color::black;
        if (!first->side && is_blacks_turn_)
            moves.insert(first, {Token::Kind::comment, "turn: black"});
    }
    for (const Tag& tag : tags_) games.add_tag(tag);
    moves.push_back({Token::Kind::result, "*"});
    games.add_moves(std::move(moves));
}

}  // namespace moulin
