#include "game/notation/move_reading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "game/fen.hpp"
#include "game/notation.hpp"
#include "game/notation/spellings.hpp"
#include "game/text.hpp"
#include "game/words.hpp"

namespace moulin {
namespace {

/// Why a move is not legal: an error's code, its words and its arguments.
struct Objection {
    std::string code;
    std::string reason;
    InputError::Arguments arguments{};
};

std::optional<Point> find_point(const Board& board, const std::string& name) {
    const auto count = to_int(name);
    if (!count) return board.find(name);
    if (*count < 1 || *count > board.size()) return std::nullopt;
    return static_cast<Point>(*count - 1);
}

Objection no_stone(Color owner, const std::string& point) {
    return {"no_stone",
            fmt::format("{} has no stone on {}", name_of(owner), point),
            {{"owner", std::string(to_string(owner))}, {"point", point}}};
}

/// To a move's placement, slide or flight.
std::optional<Objection> object_to_step(const Rules& rules, const Position& position,
                                        const Move& move) {
    const Board& board = rules.board;
    const Side mover = position.mover;
    const std::string_view side = name_of(position.to_move);
    if (!move.from && mover.in_hand == 0) {
        return Objection{"hand_empty", fmt::format("{} has no stone left to place", side)};
    }
    if (move.from && !may_slide(rules, mover.in_hand)) {
        return Objection{"must_place", fmt::format("{} still has stones to place", side)};
    }
    if (move.from && !mover.stones.contains(*move.from)) {
        return no_stone(position.to_move, board.name(*move.from));
    }
    const std::string to = board.name(move.to);
    if (position.occupied().contains(move.to)) {
        return Objection{"point_taken", to + " is not empty", {{"point", to}}};
    }
    if (move.from && !board.neighbours(*move.from).contains(move.to) &&
        !may_fly(rules, mover.stones.size(), mover.in_hand)) {
        const std::string from = board.name(*move.from);
        return Objection{"not_adjacent",
                         fmt::format("{} is not next to {}", to, from),
                         {{"from", from}, {"point", to}}};
    }
    if (move.from && ban_in_force(board, position, position.to_move) == Ban{*move.from, move.to}) {
        const std::string from = board.name(*move.from);
        return Objection{"shuttle_banned",
                         fmt::format("the stone on {} has just left the mill at {} to close "
                                     "another, and may not go straight back",
                                     from, to),
                         {{"from", from}, {"point", to}}};
    }
    return std::nullopt;
}

/// To the next victim of a move.
std::optional<Objection> object_to_capture(const Rules& rules, const Position& position,
                                           const Move& move, Point taken) {
    if (rules.first_mill_wins) {
        return Objection{"no_captures", "nothing is captured in a game that the first mill wins"};
    }
    if (!closes_mill(rules, position, move)) return Objection{"no_mill", "it closes no mill"};
    const std::string victim = rules.board.name(taken);
    const PointSet enemy = position.opponent.stones - move.victims();
    if (!enemy.contains(taken)) return no_stone(other(position.to_move), victim);
    if (!removable(rules, enemy).contains(taken)) {
        return Objection{"victim_in_mill", victim + " stands in a mill", {{"point", victim}}};
    }
    return std::nullopt;
}

/// How many mills the last turn closed; none if it took no stone.
int mills_just_closed(const Game& game) {
    if (game.moves().empty() || game.moves().back().captures.empty()) return 0;
    return game.rules().board.mills_at(game.moves().back().to, game.position().opponent.stones);
}

/// Throws if a capture that is not owed goes on from the turn before.
void require_no_extra_capture(const Game& game, const Token& capture) {
    const int mills = mills_just_closed(game);
    const std::string text = printable(capture.text);
    if (game.rules().captures == Captures::one && mills > 1) {
        throw InputError(
            fmt::format("{} is a second capture: in this game two mills closed at once take two "
                        "stones, but under the rules in use they take one",
                        text),
            "double_capture", {{"move", text}, {"captures", "each-mill"}});
    }
    if (game.rules().captures == Captures::one || mills == 0 || game.ending()) return;
    const Move& turn = game.moves().back();
    throw InputError(
        fmt::format("{} is one capture too many: {} closes {}, and {}", text,
                    to_string(game.rules().board, turn), counted(mills, "mill", "mills"),
                    turn.victims().size() == mills ? "each mill takes one stone"
                                                   : "leaves no stone that may be taken"),
        "no_capture_owed", {{"move", text}, {"mills", std::to_string(mills)}});
}

/// Throws unless the token is a move that some position of this game could allow.
void require_playable(const Situation& situation, const Token& token) {
    const Game& game = situation.game;
    const InputError::Arguments move = {{"move", printable(token.text)}};
    if (token.kind != Token::Kind::move) {
        const char* doubt = game.moves().empty() ? " in any notation that can be read" : "";
        throw bad_move(situation, in_quotes(token.text) + " is not a move" + doubt, "not_a_move",
                       move);
    }
    if (token.move.needs_standard_board && !has_fen(game.rules().board)) {
        throw InputError("this notation is for the standard 24 points, and this board has others",
                         "other_rules");
    }
    if (token.is_capture() && !situation.pending) require_no_extra_capture(game, token);
    if (const auto ending = game.ending()) {
        throw InputError(fmt::format("cannot play {}: the game is over ({})", printable(token.text),
                                     describe(*ending, game.position().to_move)),
                         "game_over", move);
    }
}

}  // namespace

Move read_move(const Situation& situation, const Token& token) {
    require_playable(situation, token);
    const auto illegal = [&](Objection objection) {
        objection.arguments.emplace("move", printable(token.text));
        return bad_move(situation,
                        fmt::format("{} is not legal: {}", printable(token.text), objection.reason),
                        std::move(objection.code), std::move(objection.arguments));
    };
    const Rules& rules = situation.game.rules();
    const auto point = [&](const std::string& name) -> std::optional<Point> {
        if (name.empty()) return std::nullopt;
        if (const auto found = find_point(rules.board, name)) return found;
        const InputError error =
            illegal({"no_point", "the board has no point " + name, {{"point", name}}});
        // In lower case, a2 is more likely a slip.
        const bool may_be_mssa = has_fen(rules.board) && !point_of_mssa(name).empty() &&
                                 token.text.find('a') == std::string::npos;
        throw may_be_mssa ? suggest(Notation::mssa, error) : InputError(error);
    };

    WrittenMove written = token.move;
    if (written.is_action && written.from.empty() && situation.pending)
        written.to.swap(written.victim);
    Move move;
    if (const auto to = point(written.to)) {
        move = {point(written.from), *to};
    } else if (situation.pending) {
        move = *situation.pending;
    } else {
        const std::vector<Move>& played = situation.game.moves();
        const bool second = !played.empty() && !played.back().captures.empty();
        throw illegal({"no_capture_owed",
                       second ? "no capture is owed, for a mill takes one stone and not two"
                              : "no capture is owed"});
    }
    const std::optional<Point> victim = point(written.victim);
    if (situation.pending && !(victim && situation.setup().allows(move))) {
        throw illegal(
            {"capture_owed", !situation.pending->captures.empty()
                                 ? "each mill that has closed takes a stone, and one is still owed"
                                 : "a mill has closed, and its capture comes first"});
    }
    const Position& position = situation.game.position();
    auto objection = object_to_step(rules, position, move);
    if (!objection && victim) objection = object_to_capture(rules, position, move, *victim);
    if (objection) throw illegal(std::move(*objection));
    move.bans_return = brings_ban(rules, position, move);
    return victim ? move.taking(*victim) : move;
}

InputError bad_move(const Situation& situation, std::string_view problem, std::string code,
                    InputError::Arguments arguments) {
    std::string moves;
    for (const Move& move : situation.legal_moves()) {
        moves += ' ' + to_string(situation.game.rules().board, situation.setup(), move);
    }
    arguments.emplace("side", to_string(situation.game.position().to_move));
    const char* joint = moves.empty() ? ", and the game is over" : "; the legal moves are";
    return {fmt::format("{}{}{}", problem, joint, moves), std::move(code), std::move(arguments)};
}

void play_moves(Situation& situation, std::string_view text, Notation notation) {
    const std::vector<Token> tokens = scan_moves(text, notation);
    try {
        for (const Token& token : tokens) situation.play(read_move(situation, token));
    } catch (const InputError& error) {
        const auto is_number = [](const Token& token) { return to_int(token.text).has_value(); };
        if (notation == Notation::automatic && tokens.size() > 1 &&
            has_fen(situation.game.rules().board) && std::ranges::all_of(tokens, is_number)) {
            throw suggest(Notation::openspiel, error);
        }
        throw;
    }
}

}  // namespace moulin
