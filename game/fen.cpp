#include "game/fen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "game/bans.hpp"
#include "game/error.hpp"
#include "game/text.hpp"
#include "game/words.hpp"

namespace moulin {
namespace {

constexpr std::size_t ring_size = 8;
constexpr std::size_t most_fields = 17;
constexpr std::size_t first_owed_field = 8;
constexpr std::size_t last_mill_field = 10;  // White's two points, then Black's.
constexpr std::size_t least_fields_with_mills = 16;
/// The number of the first point where a FEN lacks the tag `ids:nodes`; 0 then stands for none.
constexpr int first_square = 8;

constexpr auto points_of_fen = [] {
    std::array<Point, fen_points.size()> points{};
    for (std::size_t i = 0; i < points.size(); ++i)
        points[i] = static_cast<Point>(standard_points.find(fen_points[i]) / 2);
    return points;
}();

void require_fen(const Board& board) {
    if (!has_fen(board)) throw InputError("a FEN can describe only the standard 24 points");
}

void require_field_count(std::size_t count) {
    if (count == 11 || count == 12 || count == 16 || count == most_fields) return;
    throw InputError(fmt::format("a FEN has 11, 12, 16 or 17 fields, not {}", count));
}

struct Fields {
    std::array<std::string_view, most_fields> words;
    std::size_t count = 0;
    int first_point = first_square;  ///< The number that names the first of `fen_points`.
};

/// Tags are no fields. All but `ids:nodes` are for rules that cannot be solved.
Fields split(std::string_view text) {
    Fields fields;
    for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
        if (word == "ids:nodes") fields.first_point = 0;
        if (fields.count > first_owed_field && word.find(':') != std::string_view::npos) continue;
        if (fields.count < most_fields) fields.words[fields.count] = word;
        ++fields.count;
    }
    require_field_count(fields.count);
    for (std::size_t i = first_owed_field; i < fields.count; ++i) {
        const std::string_view word = fields.words[i];
        const std::string_view digits = word.substr(word.starts_with('-') ? 1 : 0);
        if (!digits.empty() && std::all_of(digits.begin(), digits.end(), is_digit)) continue;
        throw InputError(
            fmt::format("field {} of the FEN must be a number, not {}", i + 1, in_quotes(word)));
    }
    return fields;
}

char read_letter(std::string_view word, std::string_view letters, std::string_view what) {
    const char letter = to_lower(word[0]);
    if (word.size() == 1 && letters.find(letter) != std::string_view::npos) return letter;
    throw InputError(fmt::format("the FEN's {} must be one of the letters {}, not {}", what,
                                 letters, in_quotes(word)));
}

void read_fen_stones(std::string_view word, Position& position) {
    constexpr std::size_t stride = ring_size + 1;
    if (word.size() != 3 * stride - 1 || word[stride - 1] != '/' || word[2 * stride - 1] != '/') {
        throw InputError(
            fmt::format("a FEN's board is three groups of 8 points joined by slashes, not {}",
                        in_quotes(word)));
    }
    for (std::size_t i = 0; i < points_of_fen.size(); ++i) {
        const std::string_view stone = word.substr(i + i / ring_size, 1);
        const PointSet point(points_of_fen[i]);
        switch (to_lower(stone[0])) {
            case '*': break;
            case 'o': position.side(Color::white).stones |= point; break;
            case '@': position.side(Color::black).stones |= point; break;
            case 'x':
                throw InputError(
                    fmt::format("the FEN bars {} with an X, but delayed removal is not covered",
                                fen_points[i]));
            default:
                throw InputError(
                    fmt::format("a point of a FEN is the letter O, @ or *, but {} is {}",
                                fen_points[i], in_quotes(stone)));
        }
    }
}

void read_counts(const Fields& fields, Position& position) {
    const auto read = [&](std::size_t at) {
        return std::pair(to_count(fields.words[at], max_points, "the FEN's stones on the board"),
                         to_count(fields.words[at + 1], max_stones, "the FEN's stones in hand"));
    };
    const auto [first, first_hand] = read(4);
    const auto [second, second_hand] = read(6);
    Side& white = position.side(Color::white);
    Side& black = position.side(Color::black);
    const std::pair shown(white.stones.size(), black.stones.size());
    const bool is_white_first = shown == std::pair(first, second);
    // The earliest releases gave Black's counts first.
    if (!is_white_first && (fields.count != 11 || shown != std::pair(second, first))) {
        throw InputError(fmt::format(
            "the FEN counts {} white and {} black stones on the board, but shows {} and {}", first,
            second, shown.first, shown.second));
    }
    white.in_hand = is_white_first ? first_hand : second_hand;
    black.in_hand = is_white_first ? second_hand : first_hand;
}

int read_owed(const Rules& rules, const Fields& fields, Color to_move) {
    const bool second = fields.count > 11 && to_move == Color::black;
    const std::string_view word = fields.words[first_owed_field + (second ? 1 : 0)];
    const int owed = to_int(word).value_or(-1);
    const bool each = rules.captures == Captures::each_mill;
    if (owed >= 0 && (owed <= 1 || each)) return std::max(owed, 1);
    const std::string message = fmt::format(
        "the FEN owes {} captures, but under these rules a turn takes one enemy stone{}",
        in_quotes(word), each ? " for each mill" : ", even if it closes two mills");
    if (owed < 0) throw InputError(message);
    throw InputError(message, "bad_position", {{"captures", "each-mill"}});
}

std::optional<Point> read_mill_point(const Fields& fields, std::size_t at) {
    const int written = to_int(fields.words[at]).value_or(-2);
    const int last = fields.first_point + static_cast<int>(fen_points.size()) - 1;
    if (written >= fields.first_point && written <= last)
        return points_of_fen[written - fields.first_point];
    if (written == -1 || written == 0) return std::nullopt;
    throw InputError(fmt::format(
        "field {} of the FEN is a point of the last mill, from {} to {} or {} for none, not {}",
        at + 1, fields.first_point, last, fields.first_point == 0 ? -1 : 0,
        in_quotes(fields.words[at])));
}

/// Sanmill also notes mills that were no shuttles, and those whose way back is shut by now.
void read_last_mills(const Rules& rules, const Fields& fields, Position& position) {
    if (rules.shuttle != Shuttle::banned || fields.count < least_fields_with_mills) return;
    for (const Color color : {Color::white, Color::black}) {
        const std::size_t at = last_mill_field + (color == Color::black ? 2 : 0);
        const std::optional<Point> from = read_mill_point(fields, at);
        const std::optional<Point> to = read_mill_point(fields, at + 1);
        if (from && to) impose_ban(rules, position, color, {*to, *from});
    }
}

/// For each side, the shuttle whose way back is banned. Each number comes after a blank.
std::string last_mills_text(const Board& board, const Position& position, std::size_t fields) {
    const auto square = [](Point point) {
        return first_square + (std::ranges::find(points_of_fen, point) - points_of_fen.begin());
    };
    std::string text;
    for (const Color color : {Color::white, Color::black}) {
        const std::optional<Ban> ban = ban_in_force(board, position, color);
        if (fields >= least_fields_with_mills) {
            text += ban ? fmt::format(" {} {}", square(ban->to), square(ban->from)) : " 0 0";
        } else if (ban) {
            throw InputError(
                fmt::format("a FEN of {} fields cannot state a ban; ask for 16 or 17", fields),
                "ban_needs_fields");
        }
    }
    return text;
}

}  // namespace

bool has_fen(const Board& board) {
    if (board.size() != std::ssize(fen_points)) return false;
    for (std::size_t i = 0; i < fen_points.size(); ++i) {
        const Coordinates place{fen_points[i][0] - 'a', fen_points[i][1] - '1'};
        if (board.coordinates(points_of_fen[i]) != place) return false;
    }
    return true;
}

Setup parse_fen(const Rules& rules, std::string_view text) {
    require_fen(rules.board);
    const Fields fields = split(text);
    Position position;
    const char side = read_letter(fields.words[1], "wb", "side to move");
    position.to_move = side == 'w' ? Color::white : Color::black;
    read_fen_stones(fields.words[0], position);
    // Every phase but the end follows from the hands, and so does every action but a capture.
    const char phase = read_letter(fields.words[2], "pmorn", "phase");
    const char action = read_letter(fields.words[3], "psr?", "action");
    read_counts(fields, position);
    position.quiet_plies =
        to_count(fields.words[fields.count - 2], max_quiet_plies, "the FEN's quiet plies");
    read_last_mills(rules, fields, position);
    // The FEN of a finished game may still show the capture that ended it as owed, and may name
    // White as the side to move whoever won.
    for (const Position& ended : {position, with_other_to_move(position)}) {
        if (phase == 'o' && ending_on_board(rules, ended)) return {ended, std::nullopt};
    }
    if (action != 'r') return {position, std::nullopt};
    return before_the_mill(rules, position, read_owed(rules, fields, position.to_move));
}

std::string to_fen(const Board& board, const Setup& setup, int move_number, int fields) {
    require_fen(board);
    require_field_count(fields);
    const Position position = setup.standing();
    const Side white = position.side(Color::white);
    const Side black = position.side(Color::black);
    std::string stones;
    for (std::size_t i = 0; i < points_of_fen.size(); ++i) {
        if (i > 0 && i % ring_size == 0) stones += '/';
        const char not_white = black.stones.contains(points_of_fen[i]) ? '@' : '*';
        stones += white.stones.contains(points_of_fen[i]) ? 'O' : not_white;
    }
    const bool whites_turn = position.to_move == Color::white;
    const bool placing = position.mover.in_hand > 0;
    const char whole_turn = placing ? 'p' : 's';

    std::string rest = std::to_string(whites_turn || fields == 11 ? setup.owed : 0);
    if (fields > 11) rest += fmt::format(" {}", whites_turn ? 0 : setup.owed);
    rest += last_mills_text(board, position, fields);
    // The used mills matter only under a rule that is not covered.
    if (fields == most_fields) rest += " 0";
    return fmt::format("{} {} {} {} {} {} {} {} {} {} {}", stones, whites_turn ? 'w' : 'b',
                       placing ? 'p' : 'm', setup.pending ? 'r' : whole_turn, white.stones.size(),
                       white.in_hand, black.stones.size(), black.in_hand, rest,
                       setup.position.quiet_plies, move_number);
}

std::string to_fen(const Board& board, const Position& position, int move_number, int fields) {
    return to_fen(board, Setup{position, std::nullopt}, move_number, fields);
}

}  // namespace moulin
