#include "records/record_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "game/notation.hpp"
#include "game/notation/move_reading.hpp"
#include "game/notation/move_scanner.hpp"
#include "game/text.hpp"
#include "game/words.hpp"
#include "records/record_writer.hpp"

namespace moulin {
namespace {

bool is_blacks_number(std::string_view number) {
    return number.ends_with("..") || number.ends_with("…");
}

/// Sanmill gives other captures without the move that closed the mill. They replace as many of its
/// last victims, and this is the part of the move that stays.
Move before_other_captures(const Move& replaced, const std::vector<Token>& variation) {
    int kept = replaced.victims().size();
    for (const Token& token : variation) {
        if (token.kind == Token::Kind::move && !token.is_capture()) break;
        if (token.is_capture()) --kept;
    }
    Move begun{replaced.from, replaced.to};
    replaced.for_each_victim([&](Point victim) {
        if (kept-- > 0) begun = begun.taking(victim);
    });
    return begun;
}

}  // namespace

RecordBuilder::RecordBuilder(const Rules& rules, Notation notation)
    : situation_(rules, {start_position(rules), std::nullopt}), notation_(notation) {
    record_.start = situation_.setup();
}

void RecordBuilder::add_tag(const Tag& tag) {
    const std::string name = to_lower(tag.name);
    if (name == "fen" || name == "position") {
        if (!trim(tag.value).empty()) set_start(parse_setup(situation_.game.rules(), tag.value));
    } else if (name == "result") {
        record_.result = read_result(tag.value).value_or("*");
    } else if (name != "setup") {
        record_.tags.push_back(tag);
    }
}

void RecordBuilder::set_start(const Setup& start) {
    record_.start = start;
    situation_ = Situation(situation_.game.rules(), start);
    numbers_are_reliable_ = false;
}

void RecordBuilder::add_move(const Token& move, std::string_view number) {
    const Rules& rules = situation_.game.rules();
    const bool for_black = number == "1..." || number == "1…";
    if (for_black && plies() == 0 && record_.start.position == start_position(rules)) {
        record_.start.position = start_position(rules, Color::black);
        situation_ = Situation(rules, record_.start);
    }
    // Those who write a capture as a word of its own may count it as a ply.
    std::string_view words = move.text;
    if ((move.is_capture() && !move.is_joined) || move.move.is_action ||
        (!move.move.victim.empty() && take_word(words) != move.text)) {
        numbers_are_reliable_ = false;
    }
    names_points_ = names_points_ || move.names_points();
    check_number(number);
    play(main_, read_move(situation_, move));
}

void RecordBuilder::play(OpenLine& line, const Move& move) {
    situation_.play(move);
    if (!line.owing) line.owing.emplace();
    line.owing->move = move;
    if (situation_.pending) return;
    line.played.moves.push_back(std::move(*line.owing));
    line.owing.reset();
}

/// A ply that was left out would give every later stone to the wrong side, often legally.
void RecordBuilder::check_number(std::string_view number) {
    // Numbers without a dot count only in a table whose first row is numbered 1.
    if (plies() == 0)
        numbers_rows_ = is_first_number(number) && number.find('.') == std::string_view::npos;
    const bool counts =
        numbers_rows_ ? !number.empty() : number.find('.') != std::string_view::npos;
    if (!numbers_are_reliable_ || !counts || situation_.pending) return;
    const auto written = to_int(number.substr(0, number.find_first_not_of("0123456789")));
    if (written == record_.move_number(plies())) return;
    if (written == static_cast<int>(plies()) + 1) {
        numbers_count_plies_ = true;
        return;
    }
    throw InputError(fmt::format("it is numbered {}, so a move is missing or doubled, or the "
                                 "record lacks its start position",
                                 in_quotes(number)),
                     "misnumbered");
}

bool RecordBuilder::fits_next_ply(std::string_view number) const {
    const std::size_t dot = number.find('.');
    if (dot == std::string_view::npos) return true;
    const auto written = to_int(number.substr(0, dot));
    if (numbers_count_plies_) return written == static_cast<int>(plies()) + 1;
    return is_blacks_number(number) == (record_.side(plies()) == Color::black) &&
           (!numbers_are_reliable_ || written == record_.move_number(plies()));
}

bool RecordBuilder::advance_to(const Setup& next) {
    const Position position = situation_.game.position();
    for (const Move& turn : situation_.legal_moves()) {
        if (stand_alike({after(position, turn), std::nullopt}, next)) {
            play(main_, turn);
            return true;
        }
        const Move begun = as_far_as(turn, next);
        if (begun != turn && begun != situation_.pending && stand_alike({position, begun}, next)) {
            play(main_, begun);
            return true;
        }
    }
    return false;
}

void RecordBuilder::add_note(const Token& note) {
    add_note(main_, note);
}

void RecordBuilder::add_note(OpenLine& line, const Token& note) {
    if (note.kind == Token::Kind::bracketed) {
        add_bracketed(line, note.contents());
    } else if (note.kind != Token::Kind::mark && line.owing) {
        line.owing->comment += (line.owing->comment.empty() ? "" : " ") + note.text;
    } else if (note.kind != Token::Kind::mark) {
        line.played.add_comment(note.text);
    } else if (line.owing || !line.played.moves.empty()) {
        (line.owing ? *line.owing : line.played.moves.back()).mark += note.text;
    }
}

void RecordBuilder::add_bracketed(OpenLine& line, std::string_view text) {
    if (trim(text).empty()) return;
    if (line.owing || !line.played.moves.empty()) {
        RecordedMove& replaced = line.owing ? *line.owing : line.played.moves.back();
        const std::size_t before = line.owing ? plies() : plies() - 1;
        rewind(situation_, record_.start, before);
        std::optional<MoveSequence> variation = read_variation(text, replaced.move);
        rewind(situation_, record_.start, before);
        situation_.play(replaced.move);
        if (variation) {
            replaced.variations.push_back(std::move(*variation));
            return;
        }
    }
    add_note(line, {Token::Kind::comment, '(' + printable(trim(text)) + ')'});
}

/// None if the text is prose, or holds a move that is not legal.
std::optional<MoveSequence> RecordBuilder::read_variation(std::string_view text,
                                                          const Move& replaced) {
    MoveScanner scanner(notation_);
    const std::vector<Token> tokens = scanner.scan_variation(text);
    // A lone number, such as the seconds that a move took, is not a placement.
    const bool numbers_are_points =
        !names_points_ && std::ranges::count(tokens, Token::Kind::move_number, &Token::kind) > 0;
    const auto is_prose = [&](const Token& token) {
        return token.kind == Token::Kind::unknown ||
               (token.is_bare_number() && !numbers_are_points);
    };
    if (scanner.unclosed() || std::ranges::any_of(tokens, is_prose)) return std::nullopt;

    OpenLine line;
    try {
        for (const Token& token : tokens) {
            const bool is_first = line.played.moves.empty() && !line.owing;
            if (token.kind == Token::Kind::move) {
                if (is_first && token.is_capture() && !replaced.captures.empty() &&
                    !situation_.pending) {
                    situation_.play(before_other_captures(replaced, tokens));
                }
                play(line, read_move(situation_, token));
            } else if (token.kind != Token::Kind::move_number) {
                if (token.kind != Token::Kind::result || token.text != "*") add_note(line, token);
            } else if (is_first && !fits_next_ply(token.text)) {
                return std::nullopt;  // It goes on from the move, or belongs to another.
            }
        }
    } catch (const InputError&) {
        return std::nullopt;
    }
    if (line.played.moves.empty() && !line.owing) return std::nullopt;
    return close(std::move(line));
}

/// A mill that is left without its capture has no notes of its own: they join the last comment.
MoveSequence RecordBuilder::close(OpenLine line) const {
    line.played.pending = situation_.pending;
    if (const std::optional<RecordedMove>& owing = line.owing) {
        const Board& board = situation_.game.rules().board;
        if (!owing->mark.empty())
            line.played.add_comment(to_string(board, owing->move) + owing->mark);
        line.played.add_comment(owing->comment);
        for (const MoveSequence& variation : owing->variations) {
            line.played.add_comment(variation_text(board, record_, variation, plies()));
        }
    }
    return std::move(line.played);
}

void RecordBuilder::set_result(const std::string& result) {
    if (result != "*") record_.result = result;
}

InputError RecordBuilder::at_next_ply(const InputError& error, const std::string& line) const {
    // A capture too many belongs to the ply of the first.
    const bool is_extra = error.code() == "double_capture" || error.arguments().contains("mills");
    const std::size_t ply = plies() - (is_extra ? 1 : 0);
    const Color side = record_.side(ply);
    const std::string number = std::to_string(record_.move_number(ply));
    return error.at(fmt::format("line {}, move {} of {}", line, number, name_of(side)),
                    {{"line", line}, {"number", number}, {"side", std::string(to_string(side))}});
}

Record RecordBuilder::finish() && {
    static_cast<MoveSequence&>(record_) = close(std::move(main_));
    return std::move(record_);
}

void rewind(Situation& situation, const Setup& start, std::size_t plies) {
    while (situation.game.moves().size() > plies) situation.game.undo();
    situation.pending = plies == 0 ? start.pending : std::nullopt;
}

Move as_far_as(const Move& turn, const Setup& setup) {
    const PointSet left = setup.standing().opponent.stones;
    Move begun{turn.from, turn.to};
    turn.for_each_victim([&](Point victim) {
        if (!left.contains(victim)) begun = begun.taking(victim);
    });
    return begun;
}

bool stand_alike(const Setup& one, const Setup& other) {
    const Position a = one.standing();
    const Position b = other.standing();
    return a.mover == b.mover && a.opponent == b.opponent && a.to_move == b.to_move &&
           one.pending.has_value() == other.pending.has_value();
}

}  // namespace moulin
