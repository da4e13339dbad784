#pragma once

#include <unordered_map>

#include "analysis/block_budget.hpp"
#include "analysis/rating.hpp"

namespace moulin {

/// Searches for forced gains (see `ForcedGain`).
///
/// A lookup costs far more than a move. So in its last few plies the search assumes that each move
/// of the winner keeps the win. It then looks up only the moves of the proof that it has found, and
/// searches again without those that fail.
class GainSearch {
public:
    /// The default block budget for a database that `repack --smallest` has made.
    static constexpr std::uint64_t default_blocks = 2000;

    /// The game supplies the history. It and the database must outlive the search.
    GainSearch(const Database& database, const Game& game, std::optional<std::uint64_t> blocks)
        : database_(database),
          game_(game),
          limits_all_(blocks.has_value()),
          budget_(database, blocks.value_or(default_blocks)) {}

    struct Result {
        Gain gain;
        bool proved;  ///< False if the budget ran out. Then no shorter gain exists, and maybe none.
    };
    /// The gain that follows a move of the game's position within so many plies, counting the move.
    /// The number is odd for a move that wins, and even for one that loses.
    [[nodiscard]] std::optional<Result> after_move(const Move& move, int plies);

    [[nodiscard]] const BlockBudget& budget() const { return budget_; }

private:
    using Key = std::pair<std::uint64_t, std::uint64_t>;
    struct Hash {
        [[nodiscard]] std::size_t operator()(const Key& key) const noexcept {
            constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
            return static_cast<std::size_t>((key.first * odd + key.second) * odd >> 32);
        }
    };
    /// What is known of a position with the winner to move, or with the loser.
    struct Entry {
        int fails_within = 0;
        int proved_within = 0;  ///< Zero if nothing is proved.
        Gain gain = Gain::stone;
        std::optional<bool> is_lost;  ///< Once it has been looked up.
    };

    // In all of these an odd number of plies means that the winner is to move.
    [[nodiscard]] std::optional<Gain> prove(const Position& position, int plies);
    [[nodiscard]] std::optional<Gain> search(const Position& position, int plies);
    [[nodiscard]] std::optional<Gain> attack(const Position& position, int plies);
    [[nodiscard]] std::optional<Gain> attack_deeply(const Position& position, int plies);
    [[nodiscard]] std::optional<Gain> defend(const Position& position, int plies);

    [[nodiscard]] bool assumptions_hold(std::size_t first);
    [[nodiscard]] bool look_up(std::vector<Position> positions);
    [[nodiscard]] bool is_known_not_lost(const Position& position) const;
    [[nodiscard]] static Key key_of(const Position& position, int plies);

    const Database& database_;
    const Game& game_;
    bool limits_all_;  ///< The default budget limits only the lookups that are slow.
    BlockBudget budget_;
    bool unproved_ = false;  ///< Whether the budget has refused a lookup for the present move.
    std::unordered_map<Key, Entry, Hash> table_;
    /// The positions that the winner is assumed to leave lost, and whether by a capture.
    std::vector<std::pair<Position, bool>> assumptions_;
};

}  // namespace moulin
