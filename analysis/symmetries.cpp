#include "analysis/symmetries.hpp"

#include <algorithm>

#include "indexing/symmetry.hpp"

namespace moulin {

std::size_t PositionClass::Hash::operator()(const PositionClass& of) const noexcept {
    constexpr std::uint64_t odd_multiplier = 0x9E3779B97F4A7C15;
    std::uint64_t hash = 0;
    for (const std::uint32_t word : of.words) hash = (hash + word) * odd_multiplier;
    return static_cast<std::size_t>(hash >> 32 ^ hash);
}

Symmetries::Symmetries(const Board& board) : board_(board) {
    for (const Symmetry& symmetry : fold(board).symmetries) {
        images_.emplace_back(board.size(), [&](int bit) { return PointSet(symmetry[bit]).bits(); });
    }
}

PositionClass Symmetries::class_of(const Position& position) const {
    // The side's stone tells which of a ban's two points is the first.
    const auto ban_on = [&](Color color) {
        const std::optional<Ban> ban = ban_in_force(board_, position, color);
        return ban ? PointSet(ban->from).with(ban->to).bits() : 0;
    };
    const std::array own{position.mover.stones.bits(), position.opponent.stones.bits(),
                         ban_on(position.to_move), ban_on(other(position.to_move))};
    PositionClass least{own};
    for (const auto& turn : images_) {
        least.words =
            std::min(least.words, {turn(own[0]), turn(own[1]), turn(own[2]), turn(own[3])});
    }
    least.words[0] |= static_cast<std::uint32_t>(position.mover.in_hand) << max_points;
    least.words[1] |= static_cast<std::uint32_t>(position.opponent.in_hand) << max_points;
    return least;
}

Position Symmetries::canonical(const Position& position) const {
    const auto [mover, opponent, mover_ban, opponent_ban] = class_of(position).words;
    const auto ban_of = [](PointSet points, PointSet stones) -> std::optional<Ban> {
        if (points.empty()) return std::nullopt;
        return Ban{*(points & stones).begin(), *(points - stones).begin()};
    };
    return {{PointSet(mover) & board_.points(), position.mover.in_hand},
            {PointSet(opponent) & board_.points(), position.opponent.in_hand},
            Color::white,
            position.quiet_plies,
            ban_of(PointSet(mover_ban), PointSet(mover)),
            ban_of(PointSet(opponent_ban), PointSet(opponent))};
}

std::vector<MergedMove> merge_symmetric(const Board& board, const Position& position,
                                        const std::vector<RatedMove>& moves) {
    const Symmetries symmetries(board);
    std::vector<MergedMove> merged;
    std::vector<std::pair<PositionClass, Evaluation>> groups;
    for (const RatedMove& rated : moves) {
        const std::pair group(symmetries.class_of(after(position, rated.move)), rated.evaluation);
        const auto known = std::ranges::find(groups, group);
        if (known != groups.end()) {
            merged[known - groups.begin()].symmetric.push_back(rated.move);
            continue;
        }
        groups.push_back(group);
        merged.emplace_back(rated);
    }
    return merged;
}

}  // namespace moulin
