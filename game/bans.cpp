#include "game/bans.hpp"

#include <fmt/format.h>

#include "game/error.hpp"
#include "game/moves.hpp"
#include "game/text.hpp"
#include "game/words.hpp"

namespace moulin {

bool impose_ban(const Rules& rules, Position& position, Color color, Ban ban) {
    const Side side = position.side(color);
    const bool reaches =
        may_fly(rules, side.stones.size(), side.in_hand) ||
        (may_slide(rules, side.in_hand) && rules.board.neighbours(ban.from).contains(ban.to));
    Position banned = position;
    banned.ban(color) = ban;
    if (!reaches || !ban_in_force(rules.board, banned, color)) return false;
    position = banned;
    return true;
}

void read_ban(const Rules& rules, std::string_view word, Position& position) {
    const auto wrong = [&](const std::string& cause) {
        return InputError(fmt::format("{} is no ban: {}", in_quotes(word), cause), "bad_ban");
    };
    if (rules.shuttle != Shuttle::banned) {
        throw InputError(wrong("these rules allow shuttles").what(), "bad_ban",
                         {{"shuttle", "banned"}});
    }
    const std::string_view way = word.substr(ban_prefix.size());
    const std::size_t dash = way.find('-');
    const auto from = rules.board.find(way.substr(0, dash));
    const auto to = rules.board.find(dash == std::string_view::npos ? "" : way.substr(dash + 1));
    if (!from || !to)
        throw wrong(fmt::format("write the banned move as ban:FROM-TO, with two of the points {}",
                                rules.board.names(rules.board.points())));
    if (!position.occupied().contains(*from)) {
        throw wrong("no stone stands on " + rules.board.name(*from));
    }
    const bool white = position.side(Color::white).stones.contains(*from);
    const Color color = white ? Color::white : Color::black;
    if (position.ban(color)) throw wrong(fmt::format("{} has one already", name_of(color)));
    if (!impose_ban(rules, position, color, {*from, *to})) {
        throw wrong(fmt::format("{} could not close a mill by that move", name_of(color)));
    }
}

std::string banned_move(const Board& board, Ban ban) {
    return board.name(ban.from) + '-' + board.name(ban.to);
}

std::string bans_text(const Board& board, const Position& position) {
    std::string text;
    for (const Color color : {Color::white, Color::black}) {
        const std::optional<Ban> ban = ban_in_force(board, position, color);
        if (ban) text += fmt::format(" {}{}", ban_prefix, banned_move(board, *ban));
    }
    return text;
}

}  // namespace moulin
