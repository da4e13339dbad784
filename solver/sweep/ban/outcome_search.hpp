#pragma once

#include <array>
#include <vector>

#include "db/database.hpp"
#include "solver/sweep/sweep_context.hpp"

namespace moulin {

/// What BanSearch::best_exit does, several times as fast, where only outcomes matter and no stone
/// is in hand. Most of such a search is waiting for memory, so this asks for the cells of all of a
/// position's moves at once. For one thread.
class OutcomeSearch {
public:
    [[nodiscard]] static bool applies(const Rules& rules, Sector sector);
    /// Turns the values of that sector into those that `OutcomeTables::keep` takes.
    [[nodiscard]] static ValueMap simplifier(const Rules& rules, Sector sector);

    /// The arguments must outlive it. Outcomes that the tables lack are read from the database.
    OutcomeSearch(const Database& database, const SweepContext& context)
        : database_(database), geometry_(context.geometry), tables_(context.outcomes) {}

    /// The outcome of the best capture, which must be known to lie from `least` to `most`.
    [[nodiscard]] Outcome best_capture(SplitBits mover, SplitBits opponent, Value least,
                                       Value most);

private:
    /// Every other ply of a search takes a stone, at least.
    static constexpr int max_plies = 4 * max_stones;
    static constexpr int answer_bits = 15;

    struct Node {
        SplitBits mover = 0;
        SplitBits opponent = 0;
        SplitBits mover_ban = 0;  // The banned move's two points, if it is in force.
        SplitBits opponent_ban = 0;
        int quiet_plies = 0;
        const OutcomeTables::Entry* tables = nullptr;
        std::uint64_t place = 0;
    };
    /// Whether a node reaches a target, or else which moves must tell.
    enum class Verdict : std::uint8_t { no, yes, ask_captures, ask_all };
    /// Whether a node reaches a target. Shuttles come to one node by many orders of their victims.
    struct Answer {
        std::uint64_t stones = 0;
        std::uint64_t bans_and_target = 0;
        bool reaches = false;
    };

    // A target is 0 for a draw or better, and 1 for a win.
    bool reaches_after_shuttle(const Node& node, int target, int ply);
    bool some_move_reaches(const Node& node, int target, bool only_captures, int ply);
    [[nodiscard]] Verdict judge(const Node& node, int target) const;
    /// False, with the list unfinished, if a capture ends the game.
    bool list_successors(const Node& node, bool only_captures, std::vector<Node>& successors) const;
    void locate(Node& node) const;
    [[nodiscard]] int outcome_in_database(const Node& node) const;

    const Database& database_;
    const Geometry& geometry_;
    const OutcomeTables& tables_;
    std::array<std::vector<Node>, max_plies> successors_;
    std::vector<Answer> answers_ = std::vector<Answer>(1 << answer_bits);  // By a hash.
};

}  // namespace moulin
