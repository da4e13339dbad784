#include "game/notation.hpp"

#include <fmt/format.h>

#include <array>

#include "game/bans.hpp"
#include "game/error.hpp"
#include "game/fen.hpp"
#include "game/notation/readers.hpp"
#include "game/text.hpp"
#include "game/words.hpp"

namespace moulin {
namespace {

bool starts_rank(const Board& board, int index) {
    const auto rank = [&](int at) { return board.coordinates(static_cast<Point>(at)).rank; };
    return index > 0 && rank(index) != rank(index - 1);
}

void read_stones(const Board& board, std::string_view word, Position& position) {
    // Word processors and phones turn three dots into one character.
    constexpr std::string_view ellipsis = "…";
    std::uint32_t white = 0;
    std::uint32_t black = 0;
    int count = 0;
    int misplaced_slash = 0;
    for (std::size_t i = 0; i < word.size(); ++i) {
        const char letter = to_lower(word[i]);
        if (letter == '.' || letter == 'w' || letter == 'b') {
            // No branch on the stone, which is as good as random. An overlong board fails below.
            white |= static_cast<std::uint32_t>(letter == 'w') << (count % 32);
            black |= static_cast<std::uint32_t>(letter == 'b') << (count % 32);
            ++count;
        } else if (letter == '/') {
            if (count < board.size() && !starts_rank(board, count)) misplaced_slash = count;
        } else if (word.substr(i).starts_with(ellipsis)) {
            count += 3;
            i += ellipsis.size() - 1;
        } else {
            throw InputError(
                fmt::format("a point of the board is W, B or a dot, but at {} it is not",
                            in_quotes(word.substr(i))));
        }
    }
    if (count != board.size()) {
        throw InputError(fmt::format("the board needs {} points, but {} has {}", board.size(),
                                     in_quotes(word), count));
    }
    if (misplaced_slash != 0) {
        throw InputError(fmt::format("slashes stand between ranks, but there is one after {}",
                                     board.name(static_cast<Point>(misplaced_slash - 1))));
    }
    position.side(Color::white).stones = PointSet(white);
    position.side(Color::black).stones = PointSet(black);
}

Setup parse_fields(const Rules& rules, std::string_view text) {
    std::string_view rest = text;
    const std::string_view stones = take_word(rest);
    std::array<std::string_view, 5> fields;
    std::vector<std::string_view> bans;
    int owed = 0;
    std::size_t next = 0;
    for (auto word = take_word(rest); !word.empty(); word = take_word(rest)) {
        if (std::string_view ban = word; take_prefix(ban, {ban_prefix})) {
            bans.push_back(word);
        } else if (owed == 0 && next > 0 && word.find_first_not_of("xX") == word.npos) {
            owed = static_cast<int>(word.size());
        } else {
            // A field after a ban or an x is one too many.
            const bool is_extra = next == fields.size() || owed > 0 || !bans.empty();
            (is_extra ? fields.back() : fields[next++]) = word;
        }
    }
    const auto& [side, white_hand, black_hand, quiet_plies, extra] = fields;
    if (black_hand.empty() || !extra.empty()) {
        throw InputError(fmt::format(
            "{} has too {} fields: a position is BOARD SIDE WHITE_IN_HAND BLACK_IN_HAND "
            "[QUIET_PLIES], a FEN or a line of Malom's clipboard, and no other notation is read",
            in_quotes(text), extra.empty() ? "few" : "many"));
    }
    const std::optional<Color> to_move = find_color(side);
    if (!to_move) throw InputError("the side to move must be w or b, not " + in_quotes(side));
    Position position{{}, {}, *to_move};
    read_stones(rules.board, stones, position);
    position.side(Color::white).in_hand =
        to_count(white_hand, max_stones, "White's stones in hand");
    position.side(Color::black).in_hand =
        to_count(black_hand, max_stones, "Black's stones in hand");
    if (!quiet_plies.empty()) {
        position.quiet_plies = to_count(quiet_plies, max_quiet_plies, "the quiet plies");
    }
    for (const std::string_view ban : bans) read_ban(rules, ban, position);
    if (owed > 0) return before_the_mill(rules, position, owed);
    return {position, std::nullopt};
}

}  // namespace

Setup parse_setup(const Rules& rules, std::string_view text) {
    text = unquoted(text);
    try {
        if (is_malom_line(text)) return parse_malom_line(rules, text);
        std::string_view rest = text;
        const std::string_view board = take_word(rest);
        // A FEN's board holds an empty point or a black stone, and never a dot.
        const bool is_fen =
            board.find('.') == board.npos && board.find_first_of("*@") != board.npos;
        return is_fen ? parse_fen(rules, text) : parse_fields(rules, text);
    } catch (const InputError& error) {
        if (!error.code().empty()) throw;
        throw InputError(error.what(), "bad_position");
    }
}

Position parse_position(const Rules& rules, std::string_view text) {
    const Setup setup = parse_setup(rules, text);
    if (!setup.pending) return setup.position;
    throw InputError(fmt::format("{} still owes a capture; give a position between two whole turns",
                                 name_of(setup.position.to_move)));
}

std::string to_string(const Board& board, const Position& position) {
    const Side white = position.side(Color::white);
    const Side black = position.side(Color::black);
    std::string points;
    for (const Point point : board.points()) {
        if (starts_rank(board, number(point))) points += '/';
        const char not_white = black.stones.contains(point) ? 'B' : '.';
        points += white.stones.contains(point) ? 'W' : not_white;
    }
    return fmt::format("{} {} {} {} {}{}", points, position.to_move == Color::white ? 'w' : 'b',
                       white.in_hand, black.in_hand, position.quiet_plies,
                       bans_text(board, position));
}

std::string to_string(const Board& board, const Setup& setup) {
    return setup.pending && has_fen(board) ? to_fen(board, setup)
                                           : to_string(board, setup.position);
}

std::string standing_text(const Board& board, const Setup& setup) {
    Position standing = setup.standing();
    standing.quiet_plies = setup.position.quiet_plies;
    const std::string owed = setup.pending ? ' ' + std::string(setup.owed, 'x') : "";
    return to_string(board, standing) + owed;
}

std::string to_string(const Board& board, const Move& move) {
    std::string text = move.from ? board.name(*move.from) + '-' : "";
    text += board.name(move.to);
    move.for_each_victim([&](Point victim) { text += 'x' + board.name(victim); });
    return text;
}

std::string to_string(const Board& board, const std::vector<Move>& moves) {
    std::string text;
    for (const Move& move : moves) {
        if (!text.empty()) text += ' ';
        text += to_string(board, move);
    }
    return text;
}

std::string legal_moves_text(const Situation& situation) {
    std::string text;
    for (const Move& move : situation.legal_moves()) {
        text += ' ' + to_string(situation.game.rules().board, situation.setup(), move);
    }
    return text;
}

std::string to_string(const Board& board, const Setup& setup, const Move& move) {
    if (!setup.pending || move.captures.empty()) return to_string(board, move);
    std::string text;
    move.for_each_victim([&](Point victim) {
        if (!setup.pending->victims().contains(victim)) text += 'x' + board.name(victim);
    });
    return text;
}

}  // namespace moulin
