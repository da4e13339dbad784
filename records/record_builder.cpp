#include "records/record_builder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "game/fen.hpp"
#include "game/notation.hpp"
#include "game/notation/readers.hpp"
#include "game/variants.hpp"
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
Move before_other_captures(const Move& replaced, const Tokens& variation) {
    int kept = replaced.victims().size();
    for (const Token& token : variation) {
        if (token.is_move() && !token.is_capture()) break;
        if (token.is_capture()) --kept;
    }
    return with_victims(replaced, [&](Point /*victim*/) { return kept-- > 0; });
}

/// The error for `White: b2 d5` above `Black: a7 b4`, if that is how the game begins.
std::optional<InputError> as_lists_of_stones(const Rules& rules,
                                             std::span<const WrittenStep> steps) {
    Position position = start_position(rules);
    const WrittenStep* last = nullptr;
    int lists = 0;
    bool share_a_line = false;
    for (const WrittenStep& stone : steps) {
        if (!stone.is_played()) continue;
        const std::optional<Point> point = rules.board.find(stone.text);
        const bool goes_on = last != nullptr && last->side == stone.side;
        if (!point || !stone.side || (!goes_on && ++lists > 2)) break;
        share_a_line = share_a_line || (goes_on && last->line == stone.line);
        position.side(*stone.side).stones |= PointSet(*point);
        last = &stone;
    }
    if (!share_a_line) return std::nullopt;
    const int placed = std::max(position.mover.stones.size(), position.opponent.stones.size());
    for (Side* side : {&position.mover, &position.opponent})
        side->in_hand = std::max(side->in_hand - placed, 0);
    const std::string text = to_string(rules.board, position);
    return at_line({"lists of stones give a position, and not a game; write it as '" + text +
                        "', with the side to move and White's and Black's stones in hand after "
                        "the board",
                    "lists_of_stones",
                    {{"position", text}}},
                   last->line);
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
        if (step.kind == Token::Kind::position) {
            set_start(parse_setup(rules(), step.text), std::nullopt);
        } else if (step.is_played()) {
            add_move(step, step.number);
        } else {
            add_note(record_, step);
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

bool RecordBuilder::choose_reading(const PositionCommand& command) {
    const std::vector<WrittenStep> written = steps_;
    const auto list = std::span(written).subspan(command.end);
    if (std::ranges::none_of(list, &WrittenStep::is_played)) return true;
    // Plays the list after so many of the steps above it, and says how far it gets before a fault.
    const auto play_after = [&](std::size_t kept) {
        restart(std::span(written).first(kept));
        return std::ranges::count_if(list, [&](const WrittenStep& step) {
            add(step);
            return !fault_;
        });
    };
    std::pair<std::ptrdiff_t, std::size_t> furthest_fault;
    for (const std::size_t kept : {command.start, command.moves, command.end}) {
        const std::ptrdiff_t legal = play_after(kept);
        if (fault_) {
            furthest_fault = std::max(furthest_fault, {legal, kept});
        } else if (command.reached && has_reached(*command.reached)) {
            return true;
        }
    }
    // The position in Sanmill's reports is not always one of the game's.
    play_after(command.start);
    if (!fault_) return false;
    play_after(furthest_fault.second);
    return true;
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
        if (variation) return replaced.variations.push_back(std::move(*variation));
    }
    line.add_comment('(' + printable(trim(text)) + ')');
}

/// None if the text is prose, or holds a move that is not legal.
std::optional<MoveSequence> RecordBuilder::read_variation(std::string_view text, Move replaced) {
    const Tokens tokens = scan(text, notation_, /*borrows=*/true);
    // A lone number, such as the seconds that a move took, is not a placement.
    const bool numbers_are_points = !names_points_ && tokens.any(&Token::is_move_number);
    const auto is_prose = [&](const Token& token) {
        return (token.is_played() && !token.is_move()) ||
               (token.is_bare_number() && !numbers_are_points);
    };
    if (tokens.any(is_prose)) return std::nullopt;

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
            } else if (is_first && holds_any(token.text, {"."}) &&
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
    if (!situation_.pending) return;
    line.pending = line.moves.empty() ? RecordedMove{} : std::move(line.moves.back());
    line.pending->move = *situation_.pending;
    if (!line.moves.empty()) line.moves.pop_back();
}

Record RecordBuilder::take_record() {
    close(record_);
    return std::move(record_);
}

void RecordBuilder::explain(ReadGame& game, std::vector<InputError>& warnings) const {
    const auto is_bare = [](const WrittenStep& step) {
        return !step.is_played() || (step.number.empty() && step.is_bare_number());
    };
    const auto first = std::ranges::find_if(steps_, &Token::is_played);
    const bool may_be_openspiel = notation_ == Notation::automatic && game.record.tags.empty() &&
                                  first != steps_.end() && std::ranges::all_of(steps_, is_bare) &&
                                  has_fen(rules().board);
    if (!game.fault && may_be_openspiel) {
        warnings.push_back(at_line({"the numbers were read as PlayOK's points, from 1 to 24; for "
                                    "OpenSpiel's actions, name the notation openspiel",
                                    "numbers_as_points"},
                                   first->line));
    }
    if (!game.fault) return;
    InputError& fault = *game.fault;
    // Six of the Morabaraba federation's names are also points of ours.
    constexpr std::size_t shared_names = 6;
    if (may_be_openspiel || fault.code() == "out_of_turn" ||
        (fault.arguments().contains("notation") && game.record.moves.size() <= shared_names)) {
        game.record = {};
    }
    if (fault.code() == "out_of_turn") fault = as_lists_of_stones(rules(), steps_).value_or(fault);
    fault = may_be_openspiel ? suggest(Notation::openspiel, fault) : with_fitting_variants(fault);
}

InputError RecordBuilder::with_fitting_variants(const InputError& fault) const {
    if (!is_one_of(fault.code(), {"hand_empty", "must_place", "no_mill", "no_point", "not_adjacent",
                                  "capture_owed", "game_over", "shuttle_banned"})) {
        return fault;
    }
    // On another board, PlayOK's numbers would be other points.
    const bool may_be_other_board =
        fault.code() == "no_point" && !is_digit(fault.arguments().at("point")[0]);
    std::vector<std::string_view> names;
    for (const Variant& variant : variants()) {
        if ((may_be_other_board || variant.rules.board.size() == rules().board.size()) &&
            !RecordBuilder(variant.rules, notation_, steps_).fault()) {
            names.push_back(variant.rules.name);
        }
    }
    if (names.empty()) return fault;
    return fault.with(
        fmt::format(". The whole game is legal in the variant {}", fmt::join(names, " or ")),
        {{"legal_in", fmt::to_string(fmt::join(names, ", "))}});
}

InputError at_line(const InputError& error, std::uint64_t line) {
    if (error.arguments().contains("line")) return error;
    return error.at(fmt::format("line {}", line), {{"line", std::to_string(line)}});
}

}  // namespace moulin
