#pragma once

#include <limits>
#include <map>
#include <unordered_map>

#include "db/database.hpp"

namespace moulin {

/// The distances of a game in which a move into a position that has stood twice draws.
///
/// Such draws can only make a win longer, or spoil it. So this starts from the stored distances,
/// and works backwards from the repeated positions, one distance at a time, through the positions
/// whose best play led there. Those are usually few.
class Repetitions {
public:
    /// The distance given to a win that repetition turns into a draw.
    static constexpr int never = std::numeric_limits<int>::max() / 2;
    /// The search stops at the first distance after so many lookups.
    static constexpr std::uint64_t default_max_lookups = 2'000'000;

    /// The database must outlive it.
    explicit Repetitions(const Database& database, std::uint64_t max_lookups = default_max_lookups)
        : database_(database), max_lookups_(max_lookups) {}

    /// Sets the positions that have stood twice. Earlier results are kept if they still apply.
    void set(std::span<const Position> repeated);

    /// The distance of a won or lost position, given the stored one. Above `most` it is only a
    /// bound. None if the search has reached its limit, or needs distances that the database lacks.
    [[nodiscard]] std::optional<int> distance(const Position& position, int stored, int most);

private:
    /// A won or lost position, with its stored value.
    struct Node {
        Position position;
        Value stored;
    };
    /// Marks a position whose stored distance is too short, and whose new one is not yet known.
    static constexpr int overdue = never + 1;

    void settle(int distance, std::vector<Node> due);
    [[nodiscard]] int distance_by_moves(const Node& node);
    [[nodiscard]] int current(const Position& position, int stored) const;
    void schedule_dependents(std::span<const Node> delayed);

    const Database& database_;
    std::uint64_t max_lookups_;
    std::uint64_t lookups_ = 0;
    std::uint64_t earlier_lookups_ = 0;  ///< For the sets of positions before the present one.
    bool gave_up_ = false;
    std::vector<Node> repeated_;
    std::unordered_map<std::uint64_t, int> changed_;  ///< The distances that are not as stored.
    std::map<int, std::vector<Node>> due_;            ///< What to look at again, by distance.
};

}  // namespace moulin
