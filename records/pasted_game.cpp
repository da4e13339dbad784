#include "records/pasted_game.hpp"

#include <optional>
#include <vector>

#include "game/notation.hpp"
#include "game/notation/readers.hpp"
#include "game/variants.hpp"
#include "records/dialects/dialects.hpp"

namespace moulin {
namespace {

bool begins_as_board(std::string_view text) {
    return text.find_first_of(".WBwbO@*") == 0 && (text.size() < 2 || !is_digit(text[1]));
}

/// Spares nearly every position and list of moves the closer look, which costs as much as reading
/// it.
bool is_plainly_no_record(std::string_view text) {
    const bool begins_as_move = text.size() > 1 && (is_digit(text[0]) || is_digit(text[1]));
    return (begins_as_board(unquoted(text)) || begins_as_move) &&
           !holds_any(text, {"\n", "\r", "=", "moves", "MOVES"});
}

}  // namespace

bool is_pasted_game(std::string_view text) {
    text = trim(text);
    if (is_plainly_no_record(text)) return false;
    // The first lines decide by their looks, so any rules will do.
    RecordText lines(variants().front().rules, bytes_of(text), Notation::automatic);
    const GameCollector& games = lines.games;
    while (lines.read_line()) {
        if (games.has_tags() || lines.previous == read_option) return true;
        if (lines.previous == read_position)
            return games.has_command() || holds_any(text, {"\r", "\n"});
        if (games.has_moves() || !games.games.empty())
            return lines.previous == read_tags || lines.previous == read_json || lines.read_row;
    }
    return false;
}

bool is_game_for_position(std::string_view text, Notation notation) {
    const bool has_no_positions = notation != Notation::automatic && notation != Notation::malom;
    return (has_no_positions && !begins_as_board(unquoted(text))) || is_pasted_game(text);
}

Situation read_position_or_game(const Rules& rules, std::string_view text, Notation notation) {
    if (text.empty()) return Situation(Game(rules));
    if (!is_game_for_position(text, notation)) return {rules, parse_setup(rules, text, notation)};
    RecordReader reader(rules, bytes_of(text), notation);
    const auto next = [&] {
        std::optional<Record> record = reader.next();
        const std::vector<InputError>& warnings = reader.warnings();
        if (!warnings.empty()) throw InputError(warnings.front().what(), "unclear_record");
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
    text = without_note(text);
    return notation == Notation::malom ? parse_malom_line(rules, unquoted(text))
                                       : parse_setup(rules, text);
}

}  // namespace moulin
