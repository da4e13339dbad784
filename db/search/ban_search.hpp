#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <tuple>
#include <vector>

#include "db/database.hpp"
#include "db/search/score.hpp"
#include "game/position.hpp"

namespace moulin {

[[nodiscard]] constexpr Position without_bans(const Position& position) {
    return {position.mover, position.opponent, position.to_move, position.quiet_plies};
}

/// Values positions that have a ban, which no file holds. For one thread.
///
/// A ban lasts for the two plies after a capture, so the search looks ahead until none is left. It
/// asks only whether a value is reached, and mostly the stored value tells: a ban never helps the
/// side that it binds.
class BanSearch {
public:
    /// The database must outlive it.
    explicit BanSearch(const Database& database) : database_(database) {}

    [[nodiscard]] Value value(const Position& position);

    /// The value of the best move that places or captures, in a position with no ban. It must be
    /// known to lie from `least` to `most`.
    [[nodiscard]] Value best_exit(const Position& position, Value least, Value most);

private:
    bool reaches(Position position, Score target);
    bool some_move_reaches(const Position& position, Score target, bool only_exits);
    bool move_reaches(const Position& position, const Move& move, Score target);

    const Database& database_;
    const Rules& rules_ = database_.rules();
    std::deque<std::vector<Move>> moves_;  // A list for each ply, so that none is allocated anew.
    std::size_t ply_ = 0;
    /// Caches positions where both sides have a ban, which many orders of shuttles reach.
    std::map<std::tuple<std::uint64_t, Ban, Ban>, ScoreBounds> known_;
};

}  // namespace moulin
