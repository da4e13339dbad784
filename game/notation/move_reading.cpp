#include "game/notation/readers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "game/fen.hpp"
#include "game/notation.hpp"
#include "game/words.hpp"

namespace moulin {
namespace {

/// The error with the legal moves at its end, or the news that the game is over.
InputError with_legal_moves(const Situation& situation, const InputError& error) {
    const std::string moves = legal_moves_text(situation);
    return error.with(moves.empty() ? ", and the game is over" : "; the legal moves are" + moves,
                      {{"side", std::string(to_string(situation.game.position().to_move))}});
}

InputError not_a_move(const Situation& situation, std::string_view text, const char* problem) {
    return with_legal_moves(situation,
                            {in_quotes(text) + problem, "not_a_move", {{"move", printable(text)}}});
}

/// None for an empty name.
std::optional<Point> point_named(const Board& board, const std::string& name) {
    if (name.empty()) return std::nullopt;
    const std::optional<int> count = to_int(name);
    if (count && *count >= 1 && *count <= board.size()) return static_cast<Point>(*count - 1);
    if (const std::optional<Point> point = board.find(name)) return point;
    throw InputError("the board has no point " + name, "no_point", {{"point", name}});
}

InputError no_stone(Color owner, const std::string& point) {
    return {fmt::format("{} has no stone on {}", name_of(owner), point),
            "no_stone",
            {{"owner", std::string(to_string(owner))}, {"point", point}}};
}

/// Throws the reason why a move's placement, slide or flight is not legal, if there is one.
void check_step(const Rules& rules, const Position& position, const Move& move) {
    const Board& board = rules.board;
    const Side mover = position.mover;
    const std::string_view side = name_of(position.to_move);
    const std::string from = move.from ? board.name(*move.from) : "";
    const std::string to = board.name(move.to);
    if (!move.from && mover.in_hand == 0)
        throw InputError(fmt::format("{} has no stone left to place", side), "hand_empty");
    if (move.from && !may_slide(rules, mover.in_hand))
        throw InputError(fmt::format("{} still has stones to place", side), "must_place");
    if (move.from && !mover.stones.contains(*move.from)) throw no_stone(position.to_move, from);
    if (position.occupied().contains(move.to))
        throw InputError(to + " is not empty", "point_taken", {{"point", to}});
    if (!move.from) return;
    if (!board.neighbours(*move.from).contains(move.to) &&
        !may_fly(rules, mover.stones.size(), mover.in_hand)) {
        throw InputError(fmt::format("{} is not next to {}", to, from), "not_adjacent",
                         {{"from", from}, {"point", to}});
    }
    if (ban_in_force(board, position, position.to_move) == Ban{*move.from, move.to}) {
        throw InputError(fmt::format("the stone on {} has just left the mill at {} to close "
                                     "another, and may not go straight back",
                                     from, to),
                         "shuttle_banned", {{"from", from}, {"point", to}});
    }
}

/// The same for the next victim of a move.
void check_capture(const Rules& rules, const Position& position, const Move& move, Point taken) {
    if (rules.first_mill_wins)
        throw InputError("nothing is captured in a game that the first mill wins", "no_captures");
    if (!closes_mill(rules, position, move)) throw InputError("it closes no mill", "no_mill");
    const std::string victim = rules.board.name(taken);
    const PointSet enemy = position.opponent.stones - move.victims();
    if (!enemy.contains(taken)) throw no_stone(other(position.to_move), victim);
    if (!removable(rules, enemy).contains(taken))
        throw InputError(victim + " stands in a mill", "victim_in_mill", {{"point", victim}});
}

/// How many mills the last turn closed; none if it took no stone.
int mills_just_closed(const Game& game) {
    if (game.moves().empty() || game.moves().back().captures.empty()) return 0;
    return game.rules().board.mills_at(game.moves().back().to, game.position().opponent.stones);
}

/// Throws if a capture that is not owed goes on from the turn before.
void require_no_extra_capture(const Game& game, const std::string& capture) {
    const int mills = mills_just_closed(game);
    if (game.rules().captures == Captures::one && mills > 1) {
        throw InputError(capture +
                             " is a second capture: in this game two mills closed at once take two "
                             "stones, but under the rules in use they take one",
                         "double_capture", {{"move", capture}, {"captures", "each-mill"}});
    }
    if (game.rules().captures == Captures::one || mills == 0 || game.ending()) return;
    const Move& turn = game.moves().back();
    throw InputError(
        fmt::format("{} is one capture too many: {} closes {}, and {}", capture,
                    to_string(game.rules().board, turn), counted(mills, "mill", "mills"),
                    turn.victims().size() == mills ? "each mill takes one stone"
                                                   : "leaves no stone that may be taken"),
        "no_capture_owed", {{"move", capture}, {"mills", std::to_string(mills)}});
}

/// Throws unless the token, shown as `move`, is one that some position of this game could allow.
void require_playable(const Situation& situation, const Token& token, const std::string& move) {
    const Game& game = situation.game;
    const Color mover = game.position().to_move;
    if (!token.is_move()) {
        throw not_a_move(situation, token.text,
                         game.moves().empty() ? " is not a move in any notation that can be read"
                                              : " is not a move");
    }
    // Only a turn has a side: a capture goes on from the move before.
    if (token.side == other(mover) && !situation.pending && !token.is_capture()) {
        throw InputError(
            fmt::format("{} is given to {} out of turn, so a move is missing or doubled", move,
                        name_of(*token.side)),
            "out_of_turn", {{"move", move}});
    }
    if (token.move.needs_standard_board && !has_fen(game.rules().board)) {
        throw InputError("this notation is for the standard 24 points, and this board has others",
                         "other_rules");
    }
    if (token.is_capture() && !situation.pending) require_no_extra_capture(game, move);
    if (const auto ending = game.ending()) {
        throw InputError(
            fmt::format("cannot play {}: the game is over ({})", move, describe(*ending, mover)),
            "game_over", {{"move", move}});
    }
}

/// Throws the bare reason why the move is not legal, if there is one.
Move legal_move(const Situation& situation, WrittenMove written) {
    const Rules& rules = situation.game.rules();
    const std::optional<Move>& pending = situation.pending;
    if (written.is_action && written.from.empty() && pending) written.to.swap(written.victim);
    const std::optional<Point> to = point_named(rules.board, written.to);
    if (!to && !pending) {
        throw InputError(mills_just_closed(situation.game) > 0
                             ? "no capture is owed, for a mill takes one stone and not two"
                             : "no capture is owed",
                         "no_capture_owed");
    }
    Move move = to ? Move{point_named(rules.board, written.from), *to} : pending.value();
    const std::optional<Point> victim = point_named(rules.board, written.victim);
    if (pending && !(victim && situation.setup().allows(move))) {
        throw InputError(pending->captures.empty()
                             ? "a mill has closed, and its capture comes first"
                             : "each mill that has closed takes a stone, and one is still owed",
                         "capture_owed");
    }
    const Position& position = situation.game.position();
    check_step(rules, position, move);
    if (victim) check_capture(rules, position, move, *victim);
    move.bans_return = brings_ban(rules, position, move);
    return victim ? move.taking(*victim) : move;
}

void require_whole_turn(const Situation& situation) {
    if (!situation.pending) return;
    const std::string move = to_string(situation.game.rules().board, *situation.pending);
    const bool one = situation.pending->captures.empty() && situation.setup().owed == 1;
    const char* why = one ? "it closes a mill, and must name its capture"
                          : "it must name a capture for each mill it closes";
    throw with_legal_moves(Situation(situation.game),
                           {move + " is not legal: " + why, "capture_missing", {{"move", move}}});
}

/// The moves of a list, and what stands in a move's place and is none.
Tokens scan_moves(std::string_view text, Notation notation) {
    Tokens tokens = take_tokens(text, notation);
    if (starts_remark(text)) throw never_closed(text, " among the moves");
    if (!text.empty()) tokens.push_back({Token::Kind::unknown, std::string(text)});
    const bool names_points = tokens.names_points();
    const bool is_numbered = tokens.any(&Token::is_move_number);
    Tokens moves;
    const Token* lead = nullptr;  // The placeholder or number that stands before the next move.
    for (Token& token : tokens) {
        if (token.kind == Token::Kind::placeholder || token.is_move_number()) lead = &token;
        if (!token.is_played()) continue;
        if (lead != nullptr && is_blacks_number(lead->text) && (is_numbered || moves.empty())) {
            token.side = Color::black;
        } else if (lead != nullptr && !lead->is_move_number()) {
            moves.push_back(*lead);
        }
        lead = nullptr;
        // Among named points a stray number is a slip, not a placement in PlayOK's notation.
        if (names_points && token.is_bare_number()) token.kind = Token::Kind::unknown;
        moves.push_back(std::move(token));
    }
    if (moves.size() <= max_plies_read) return moves;
    throw InputError(fmt::format("the list is longer than the limit of {} plies", max_plies_read));
}

}  // namespace

Move read_move(const Situation& situation, const Token& token) {
    const std::string text = printable(token.text);
    require_playable(situation, token, text);
    try {
        return legal_move(situation, token.move);
    } catch (const InputError& why) {
        const InputError error =
            with_legal_moves(situation, why.at(text + " is not legal", {{"move", text}}));
        // In lower case, a2 is more likely a slip.
        const bool may_be_mssa = why.code() == "no_point" && !holds_any(text, {"a"}) &&
                                 has_fen(situation.game.rules().board) &&
                                 !point_of_mssa(why.arguments().at("point")).empty();
        throw may_be_mssa ? suggest(Notation::mssa, error) : InputError(error);
    }
}

void play_moves(Situation& situation, std::string_view text, Notation notation) {
    const Tokens tokens = scan_moves(text, notation);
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

Move parse_move(const Situation& situation, std::string_view text) {
    const Tokens tokens = scan_moves(text, Notation::automatic);
    if (tokens.empty()) throw not_a_move(situation, trim(text), " is not a move");
    if (tokens.size() == 1) return read_move(situation, tokens[0]);
    if (!std::all_of(tokens.begin() + 1, tokens.end(), std::mem_fn(&Token::is_capture)))
        throw not_a_move(situation, trim(text), " is not one move");
    // A move that is written out whole may repeat what is pending.
    Situation trial = tokens[0].is_capture() ? situation : Situation(situation.game);
    Move move;
    for (const Token& token : tokens) trial.play(move = read_move(trial, token));
    return move;
}

Move parse_move(const Game& game, std::string_view text) {
    Situation situation(game);
    const Move move = parse_move(situation, text);
    situation.play(move);
    require_whole_turn(situation);
    return move;
}

void play_moves(Situation& situation, std::string_view text) {
    play_moves(situation, text, Notation::automatic);
}

void play_moves(Game& game, std::string_view text) {
    Situation situation(game);
    try {
        play_moves(situation, text);
        require_whole_turn(situation);
    } catch (const InputError&) {
        game = std::move(situation.game);
        throw;
    }
    game = std::move(situation.game);
}

}  // namespace moulin
