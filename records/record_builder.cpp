#include "records/record_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "game/notation.hpp"
#include "game/notation/move_reading.hpp"
#include "game/text.hpp"
#include "game/words.hpp"

namespace moulin {
namespace {

/// A turn with just those of its victims for which keeps(victim) holds.
template <class Keeps>
Move with_victims(const Move& turn, Keeps keeps) {
    Move begun{turn.from, turn.to};
    turn.for_each_victim([&](Point victim) {
        if (keeps(victim)) begun = begun.taking(victim);
    });
    return begun;
}

/// The part of a turn that has been played in a setup that owes a capture.
Move as_far_as(const Move& turn, const Setup& setup) {
    const PointSet left = setup.standing().opponent.stones;
    return with_victims(turn, [&](Point victim) { return !left.contains(victim); });
}

/// Whether the stones, the hands and whose turn it is are the same, whatever the quiet plies.
bool stand_alike(const Setup& one, const Setup& other) {
    const Position a = one.standing();
    const Position b = other.standing();
    return a.mover == b.mover && a.opponent == b.opponent && a.to_move == b.to_move &&
           one.pending.has_value() == other.pending.has_value();
}

/// Sanmill gives other captures without the move that closed the mill. They replace as many of its
/// last victims, and this is the part of the move that stays.
Move before_other_captures(const Move& replaced, const std::vector<Token>& variation) {
    int kept = replaced.victims().size();
    for (const Token& token : variation) {
        if (token.is_move() && !token.is_capture()) break;
        if (token.is_capture()) --kept;
    }
    return with_victims(replaced, [&](Point /*victim*/) { return kept-- > 0; });
}

}  // namespace

RecordBuilder::RecordBuilder(const Rules& rules, Notation notation,
                             std::span<const WrittenStep> steps)
    : situation_(rules, {start_position(rules), std::nullopt}), notation_(notation) {
    record_.start = situation_.setup();
    for (const WrittenStep& step : steps) add(step);
}

void RecordBuilder::add(WrittenStep written) {
    const WrittenStep& step = steps_.emplace_back(std::move(written));
    if (fault_) return;
    try {
        if (step.token.kind == Token::Kind::position) {
            set_start(parse_setup(rules(), step.token.text), std::nullopt);
        } else if (step.is_played()) {
            add_move(step.token, step.number);
        } else {
            add_note(record_, step.token);
        }
    } catch (const InputError& error) {
        if (!step.is_played()) {
            fault_ = at_line(error, step.line);
            return;
        }
        // A capture too many belongs to the ply of the first.
        const bool is_extra =
            error.code() == "double_capture" || error.arguments().contains("mills");
        const std::size_t ply = plies() - (is_extra ? 1 : 0);
        const Color side = record_.side(ply);
        const std::string number = std::to_string(record_.move_number(ply));
        fault_ = error.at(fmt::format("line {}, move {} of {}", step.line, number, name_of(side)),
                          {{"line", std::to_string(step.line)},
                           {"number", number},
                           {"side", std::string(to_string(side))}});
    }
}

void RecordBuilder::set_start(const Setup& start, std::optional<Color> first) {
    record_.start = start;
    situation_ = Situation(rules(), start);
    numbers_ = MoveNumbers(first);
}

void RecordBuilder::add_move(Token move, const std::string& number) {
    if (is_blacks_number(number)) move.side = Color::black;
    if (move.side == Color::black && plies() == 0 &&
        record_.start.position == start_position(rules())) {
        set_start({start_position(rules(), Color::black), std::nullopt}, Color::black);
    }
    // Only a turn has a number: a capture goes on from the move before.
    const bool begins_turn = !situation_.pending && !move.is_capture();
    if (begins_turn && move.is_move() && !numbers_.accept(number, plies())) {
        throw InputError(
            fmt::format("it is {}, so a move is missing or doubled, or the record lacks its start "
                        "position",
                        number.empty() ? "not numbered as the plies before it are"
                                       : "numbered " + in_quotes(number)),
            "misnumbered");
    }
    std::string_view words = move.text;
    const bool is_apart = !move.move.victim.empty() && take_word(words) != move.text;
    if (is_apart || (!begins_turn && !move.is_joined)) numbers_.count_separate_capture();
    names_points_ = names_points_ || move.names_points();
    play(record_, read_move(situation_, move));
}

void RecordBuilder::play(MoveSequence& line, const Move& move) {
    const bool goes_on = owes(line);
    situation_.play(move);
    (goes_on ? line.moves.back() : line.moves.emplace_back()).move = move;
}

bool RecordBuilder::advance_to(std::string_view position) {
    if (fault_) return false;
    Setup next;
    try {
        next = parse_setup(rules(), position);
    } catch (const InputError&) {
        return false;  // It begins the next game, whose fault this is.
    }
    const Position now = situation_.game.position();
    for (const Move& turn : situation_.legal_moves()) {
        const Move begun = as_far_as(turn, next);
        const bool is_whole = stand_alike({after(now, turn), std::nullopt}, next);
        if (is_whole ||
            (begun != turn && begun != situation_.pending && stand_alike({now, begun}, next))) {
            play(record_, is_whole ? turn : begun);
            return true;
        }
    }
    return false;
}

bool RecordBuilder::could_play(std::span<const Token> tokens, int most) {
    const std::size_t before = plies();
    const std::optional<Move> pending = situation_.pending;
    bool is_legal = !fault_;
    try {
        for (const Token& token : tokens) {
            if (most == 0 || token.kind == Token::Kind::result) break;
            if (!token.is_move()) continue;
            situation_.play(read_move(situation_, {token.kind, token.text, token.move}));
            --most;
        }
    } catch (const InputError&) {
        is_legal = false;
    }
    rewind(situation_, record_.start, before);
    situation_.pending = pending;
    return is_legal;
}

bool RecordBuilder::has_reached(const Setup& setup) const {
    const Game& game = situation_.game;
    for (std::size_t ply = 0; ply < plies(); ++ply) {
        Setup then{game.positions()[ply], std::nullopt};
        if (setup.pending) then.pending = as_far_as(game.moves()[ply], setup);
        if (stand_alike(then, setup)) return true;
    }
    return stand_alike(situation_.setup(), setup);
}

void RecordBuilder::add_note(MoveSequence& line, const Token& note) {
    if (note.kind == Token::Kind::bracketed) {
        add_bracketed(line, note.text.empty() ? note.inside : note.text);
    } else if (note.kind == Token::Kind::mark && note.text.starts_with('$')) {
        line.add_comment(fmt::format("[%mark {}]", note.text));
    } else if (note.kind == Token::Kind::mark) {
        if (!line.moves.empty()) line.moves.back().mark += note.text;
    } else if (note.kind != Token::Kind::divider && note.kind != Token::Kind::placeholder) {
        line.add_comment(note.text);
    }
}

void RecordBuilder::add_bracketed(MoveSequence& line, std::string_view text) {
    if (trim(text).empty()) return;
    if (!line.moves.empty()) {
        RecordedMove& replaced = line.moves.back();
        const std::size_t before = owes(line) ? plies() : plies() - 1;
        rewind(situation_, record_.start, before);
        std::optional<MoveSequence> variation = read_variation(text, replaced.move);
        rewind(situation_, record_.start, before);
        situation_.play(replaced.move);
        if (variation) {
            replaced.variations.push_back(std::move(*variation));
            return;
        }
    }
    line.add_comment('(' + printable(trim(text)) + ')');
}

/// None if the text is prose, or holds a move that is not legal.
std::optional<MoveSequence> RecordBuilder::read_variation(std::string_view text,
                                                          const Move& replaced) {
    const std::vector<Token> tokens = scan_variation(text, notation_);
    // A lone number, such as the seconds that a move took, is not a placement.
    const bool numbers_are_points =
        !names_points_ && std::ranges::any_of(tokens, &Token::is_move_number);
    const auto is_prose = [&](const Token& token) {
        return (token.is_played() && !token.is_move()) ||
               (token.is_bare_number() && !numbers_are_points);
    };
    if (std::ranges::any_of(tokens, is_prose)) return std::nullopt;

    // Where each ply has a number, Black's has no dots.
    const auto is_for_other_side = [&](std::string_view number) {
        return numbers_.fits("", plies()) &&
               is_blacks_number(number) != (record_.side(plies()) == Color::black);
    };
    MoveSequence line;
    try {
        for (const Token& token : tokens) {
            const bool is_first = line.moves.empty();
            if (token.is_move()) {
                if (is_first && token.is_capture() && !replaced.captures.empty() &&
                    !situation_.pending) {
                    situation_.play(before_other_captures(replaced, tokens));
                }
                play(line, read_move(situation_, token));
            } else if (!token.is_move_number()) {
                if (token.kind != Token::Kind::result || token.text != "*") add_note(line, token);
            } else if (is_first && token.text.find('.') != std::string::npos &&
                       (!numbers_.fits(token.text, plies()) || is_for_other_side(token.text))) {
                return std::nullopt;  // It goes on from the move, or belongs to another.
            }
        }
    } catch (const InputError&) {
        return std::nullopt;
    }
    if (line.moves.empty()) return std::nullopt;
    close(line);
    return line;
}

/// A last mill that is left without its capture becomes the pending move.
void RecordBuilder::close(MoveSequence& line) const {
    line.pending = situation_.pending;
    if (!owes(line)) return;
    line.set_pending_notes(std::move(line.moves.back()));
    line.moves.pop_back();
}

Record RecordBuilder::take_record() {
    close(record_);
    return std::move(record_);
}

InputError at_line(const InputError& error, std::uint64_t line) {
    return error.at(fmt::format("line {}", line), {{"line", std::to_string(line)}});
}

void rewind(Situation& situation, const Setup& start, std::size_t plies) {
    while (situation.game.moves().size() > plies) situation.game.undo();
    situation.pending = plies == 0 ? start.pending : std::nullopt;
}

}  // namespace moulin
