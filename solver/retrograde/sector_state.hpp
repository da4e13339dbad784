#pragma once

#include <array>
#include <cassert>
#include <vector>

#include "solver/retrograde/directions.hpp"
#include "solver/retrograde/late_exits.hpp"
#include "solver/retrograde/retrograde.hpp"
#include "solver/sweep/sweep_context.hpp"

namespace moulin {

/// One thing for losses, then one for wins: the index is whether the position is won.
template <class T>
using ByOutcome = std::array<T, 2>;

/// What a position's byte, its state, means while a cycle is being solved.
///
/// A settled position has its cell: losses count up from 0, and wins down from 255. An open one has
/// a tally, in the unused middle of the range: the number of its moves that are not yet known to
/// lose. Distances that would reach the tallies overflow: they share one code, and go in a list.
class StateCode {
public:
    /// `longest` caps the distances that get a code of their own.
    StateCode(int greatest_tally, int longest)
        : zero_(static_cast<Byte>(std::min((252 - greatest_tally) / 2, longest) + 1)),
          tallies_(static_cast<Byte>(greatest_tally)) {
        assert(greatest_tally <= 250 && longest >= 1);  // Distance 1 must have a code.
    }

    [[nodiscard]] bool overflows(int distance) const { return distance >= zero_; }
    /// A negative distance gets the code of an overflow, which no state has while passes are dense.
    [[nodiscard]] Byte settled(bool won, int distance) const {
        if (distance < 0 || overflows(distance)) distance = zero_;
        return won ? Cells<Byte>::win(distance) : Cells<Byte>::loss(distance);
    }
    [[nodiscard]] Byte open(Byte tally) const { return zero_ + tally; }
    [[nodiscard]] bool is_open(Byte state) const {
        return static_cast<Byte>(state - open(1)) < tallies_;
    }
    /// The codes of a pass that settles these distances, or of one so many passes before it.
    [[nodiscard]] PassCodes pass(ByOutcome<int> distances, int before = 0) const {
        return {zero_, tallies_, settled(false, distances[0] - before),
                settled(true, distances[1] - before)};
    }

private:
    Byte zero_;
    Byte tallies_;
};

/// The positions of a slab that one pass has settled with one outcome.
struct Settled {
    std::uint32_t count = 0;
    Offsets listed;  ///< All of them, unless they are so many that the slab is better scanned.
};

/// A settled position whose distance has no code of its own.
struct Overflow {
    std::uint32_t offset;
    std::uint16_t cell;  ///< Its value, in plies.
};

/// It stays empty in a slab that another rank owns.
struct SlabState {
    std::uint32_t open = 0;   ///< How many of its positions are not settled.
    ByOutcome<Settled> last;  ///< By the last pass.
    ByOutcome<Settled> next;  ///< By the pass under way.
    RowPlaces successors;     ///< Kept from a dense pass, if there is memory to spare.
    LateExits late_exits;
    std::vector<Overflow> overflow;
    std::vector<SlabCount> counts;  ///< Of what the finished passes have settled.

    /// How many positions those two passes have settled.
    [[nodiscard]] std::uint32_t just_settled() const {
        return last[0].count + last[1].count + next[0].count + next[1].count;
    }
};

/// A successor, oriented as the slab of its parents is.
struct Successor {
    SplitBits moved;     ///< The stones of the side that has just moved.
    SplitBits opponent;  ///< The other side's, whose key stones are the slab's.
};

/// For each slab of a sector, by its number, the successors that the last pass has settled.
using SuccessorQueues = std::vector<ByOutcome<std::vector<Successor>>>;

/// One sector of a cycle, while its distances are found in ascending order. Its `successors` are
/// the sector into which its slides lead, which may be itself.
class SectorState {
public:
    /// Positions of distance 0 are settled as if by the last pass, and those that an exit decides
    /// in 1 ply as if by the next. The rest get a tally.
    template <CellType Cell>
    SectorState(const Table<Cell>& exits, SweepContext& context, RankGroup& group,
                const CycleOptions& options);

    /// Says what a pass is to settle, up to the `last` distance.
    void begin_pass(int pass, int last);
    /// A position is won if a move leads to one that was lost in the last pass, and lost once all
    /// its moves lead to won ones.
    void run_pass(SectorState& successors);
    void end_pass();

    /// Gives that member of the group all the slabs.
    void send_to(int member);
    /// Writes the sector's file from the states of all its slabs. What is still open is a draw.
    void write(SectorStore& store);

    std::vector<SlabState> slabs;  ///< By number.

private:
    /// How many positions of a slab the pass under way takes up as successors.
    [[nodiscard]] std::uint32_t last_settled(const SlabState& slab) const {
        return (distances_[0] > 0 ? slab.last[0].count : 0) +
               (distances_[1] > 0 ? slab.last[1].count : 0);
    }
    /// Runs the task for the slabs whose work(number), in positions swept, is not zero.
    void for_busy_slabs(const std::function<std::uint64_t(int)>& work,
                        const Threads::SlabTask& task) const;
    template <CellType Cell>
    void write_as(SectorStore& store, Table<Cell>& table);

    // See dense_pass.cpp and sparse_pass.cpp.
    void share_settled();
    void dense_pass(const SectorState& successors);
    void queue_slab(int number, bool won, SuccessorQueues& queues) const;
    void queue_successors(const SectorState& successors);
    void sparse_pass();
    void undo_moves(int number, std::span<const Successor> successors, bool wins);
    void count_moves(int number, std::span<std::uint32_t> offsets, bool wins);

    SweepContext& context_;
    RankGroup& group_;
    const CycleOptions& options_;
    Table<Byte> states_;
    StateCode code_;
    Directions directions_;
    std::vector<SuccessorQueues> queues_;  // One for each thread that fills them.
    ByOutcome<int> distances_{};  // What the pass under way settles; 0 if nothing of that outcome.
};

}  // namespace moulin
