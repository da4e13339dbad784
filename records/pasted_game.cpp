#include "records/pasted_game.hpp"

#include <optional>
#include <string>
#include <vector>

#include "game/error.hpp"
#include "game/notation.hpp"
#include "game/notation/malom_line.hpp"
#include "game/text.hpp"
#include "records/foreign/json_games.hpp"
#include "records/record_line.hpp"
#include "records/record_reader.hpp"

namespace moulin {
namespace {

bool begins_as_board(std::string_view text) {
    return text.find_first_of(".WBwbO@*") == 0 && (text.size() < 2 || !is_digit(text[1]));
}

/// Spares nearly every position and list of moves the closer look, which costs as much as reading
/// it.
bool is_plainly_no_record(std::string_view text) {
    const auto holds = [&](std::string_view part) {
        return text.find(part) != std::string_view::npos;
    };
    const bool begins_as_move = text.size() > 1 && (is_digit(text[0]) || is_digit(text[1]));
    return (begins_as_board(text) || begins_as_move) && !holds("\n") && !holds("\r") &&
           !holds("=") && !holds("moves") && !holds("MOVES");
}

}  // namespace

bool is_pasted_game(std::string_view text) {
    using enum RecordLine::Kind;
    text = trim(text);
    if (is_plainly_no_record(text)) return false;
    MoveScanner scanner;
    for (bool first = true; !text.empty(); first = false) {
        const std::string_view line = take_line(text);
        if (first && JsonGatherer::begins(line, text)) return true;
        const RecordLine::Kind kind = read_record_line(line, scanner).kind;
        if (kind == tags || kind == option || kind == command) return true;
        if (kind == position) return !first || !text.empty();
        if (kind == moves && !starts_remark(trim(line))) return false;
    }
    return false;
}

bool is_game_for_position(std::string_view text, Notation notation) {
    const bool has_no_positions =
        notation == Notation::openspiel || notation == Notation::codingame;
    return (has_no_positions && !begins_as_board(unquoted(text))) || is_pasted_game(text);
}

Situation read_position_or_game(const Rules& rules, std::string_view text, Notation notation) {
    if (text.empty()) return Situation(Game(rules));
    if (!is_game_for_position(text, notation)) return {rules, parse_setup(rules, text, notation)};
    RecordReader reader(rules, bytes_of(text), notation);
    const auto next = [&] {
        std::optional<Record> record = reader.next();
        const std::vector<std::string>& warnings = reader.warnings();
        if (!warnings.empty()) throw InputError(warnings.front(), "unclear_record");
        return record;
    };
    const std::optional<Record> record = next();
    if (!record) throw reader.no_game();
    if (next())
        throw InputError("the text holds more than one game, and so more than one position",
                         "several_games");
    return replay(rules, *record);
}

Setup parse_setup(const Rules& rules, std::string_view text, Notation notation) {
    return notation == Notation::malom ? parse_malom_line(rules, unquoted(text))
                                       : parse_setup(rules, text);
}

}  // namespace moulin
