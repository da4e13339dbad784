#include "analysis/data/move_values.hpp"

#include <algorithm>

#include "analysis/lookahead.hpp"
#include "db/search/score.hpp"

namespace moulin {

std::int64_t move_number(const Move& move) {
    constexpr std::int64_t points = 26;
    static_assert(max_points <= points, "users' files hold these numbers");
    const int origin = move.from ? 1 + number(*move.from) : 0;
    std::int64_t taken = 0;
    if (move.captures.size() == 1) taken = 1 + number(*move.captures.begin());
    if (move.captures.size() > 1) taken = 1 + points + move.victims().bits();
    return number(move.to) + points * (origin + (points + 1) * taken);
}

SampleWithMoves::SampleWithMoves(const Database& database, SampleOptions options)
    : database_(database) {
    constexpr std::size_t lookups_at_once = 1 << 21;
    options.require_room("moves");
    options.needs_values = false;  // The best move gives the value, which saves a block a row.
    sample(database, options,
           [&](const Position& position, auto&) { rows_.push_back({position}); });

    // The moves of one sector lead to a few others, so in this order they share the most blocks.
    std::vector<Drawn*> by_sector(rows_.size());
    std::ranges::transform(rows_, by_sector.begin(), [](Drawn& row) { return &row; });
    std::ranges::sort(by_sector, {}, [](Drawn* row) { return slot_of(sector_of(row->position)); });

    std::vector<Move> moves;
    std::vector<Position> successors;
    for (Drawn* row : by_sector) {
        row->first_score = scores_.size() + successors.size();
        legal_moves(database.rules(), row->position, moves);
        most_moves_ = std::max(most_moves_, moves.size());
        for (const Move& move : moves) successors.push_back(after(row->position, move));
        if (successors.size() < lookups_at_once && row != by_sector.back()) continue;
        for (const Value value : database.lookup(successors)) {
            scores_.push_back(static_cast<std::int16_t>(score_of(value)));
        }
        successors.clear();
    }
}

void SampleWithMoves::for_each(const std::function<void(const Position&, const Evaluation&,
                                                        std::span<const ValuedMove>)>& take) const {
    std::vector<Move> moves;
    std::vector<ValuedMove> valued;
    for (const auto& [position, first_score] : rows_) {
        legal_moves(database_.rules(), position, moves);
        valued.clear();
        Value best{Outcome::loss, 0};
        for (const Move& move : moves) {
            const Value next = value_with(scores_[first_score + valued.size()]);
            const Value value =
                detail::prospect_of(database_, move, after(position, move), next).value;
            valued.push_back({move, detail::judge(database_, position, value)});
            if (better(value, best)) best = value;
        }
        std::ranges::sort(valued, {},
                          [](const ValuedMove& each) { return move_number(each.move); });
        take(position, detail::judge(database_, position, best), valued);
    }
}

}  // namespace moulin
