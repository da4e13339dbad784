#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <vector>

#include "solver/kernels/kernel.hpp"
#include "solver/retrograde/late_exits.hpp"
#include "solver/retrograde/offsets.hpp"
#include "solver/sweep/row_places.hpp"
#include "solver/tables/table.hpp"
#include "solver/tables/value_counts.hpp"

namespace moulin {

/// What a position's byte, its state, means while a cycle is being solved.
///
/// A settled position has its cell: losses count up from 0, and wins down from 255. An open one has
/// a tally, in the unused middle of the range: the number of its moves that are not yet known to
/// lose. Distances that would reach the tallies overflow: they share one code, and go in a list.
class StateCode {
public:
    /// `longest` caps the distances that get a code of their own.
    StateCode(int greatest_tally, int longest)
        : zero_(static_cast<std::uint8_t>(std::min((252 - greatest_tally) / 2, longest) + 1)),
          tallies_(static_cast<std::uint8_t>(greatest_tally)) {
        assert(greatest_tally <= 250 && longest >= 1);  // Distance 1 must have a code.
    }

    [[nodiscard]] bool overflows(int distance) const { return distance >= zero_; }
    [[nodiscard]] std::uint8_t settled(bool won, int distance) const {
        using C = Cells<std::uint8_t>;
        distance = std::min<int>(distance, zero_);
        return won ? C::win(distance) : C::loss(distance);
    }
    [[nodiscard]] std::uint8_t open(std::uint8_t tally) const { return zero_ + tally; }
    [[nodiscard]] bool is_open(std::uint8_t state) const {
        return static_cast<std::uint8_t>(state - open(1)) < tallies_;
    }
    /// The codes of a loss and a win of these distances. A negative one gets the code of an
    /// overflow, which no state has while passes can be dense.
    [[nodiscard]] PassCodes pass(int lost, int won) const {
        return {zero_, tallies_, settled(false, lost < 0 ? zero_ : lost),
                settled(true, won < 0 ? zero_ : won)};
    }

private:
    std::uint8_t zero_;
    std::uint8_t tallies_;
};

/// The positions of a slab that one pass has settled with one outcome.
struct Settled {
    std::uint32_t count = 0;
    Offsets listed;  ///< All of them, unless they are so many that the slab is better scanned.
};

[[nodiscard]] inline std::uint32_t total(const ByOutcome<Settled>& settled) {
    return settled[0].count + settled[1].count;
}

/// A settled position whose distance has no code of its own.
struct Overflow {
    std::uint32_t offset;
    std::uint16_t cell;  ///< Its value, in plies.
};

struct SlabState {
    std::uint32_t open = 0;   ///< How many of its positions are not settled.
    ByOutcome<Settled> last;  ///< By the last pass.
    ByOutcome<Settled> next;  ///< By the pass under way.
    RowPlaces successors;     ///< Kept from a dense pass, if there is memory to spare.
    LateExits late_exits;
    std::vector<Overflow> overflow;
    std::vector<SlabCount> counts;  ///< Of what the finished passes have settled.
};

/// A successor, oriented as the slab of its parents is.
struct Successor {
    SplitBits moved;     ///< The stones of the side that has just moved.
    SplitBits opponent;  ///< The other side's, whose key stones are the slab's.
};

/// For each slab of a sector, by its number, the successors that the last pass has settled.
using SuccessorQueues = std::vector<ByOutcome<std::vector<Successor>>>;

/// One sector of a cycle, while its distances are found in ascending order.
struct SectorState {
    Table<std::uint8_t> states;
    StateCode code;
    std::vector<int> own_slabs{};    ///< The numbers of this rank's slabs that are not empty.
    std::vector<SlabState> slabs{};  ///< By number.
    std::vector<SuccessorQueues> queues{};  ///< One for each thread that fills them.
    bool dense = false;                     ///< The kind of the pass under way.
    ByOutcome<int> distances{};  ///< What that pass settles; 0 if nothing of that outcome.

    [[nodiscard]] PassCodes next_codes() const { return code.pass(distances[0], distances[1]); }
    [[nodiscard]] PassCodes last_codes() const {
        return code.pass(distances[0] - 1, distances[1] - 1);
    }

    /// Those of `own_slabs` for which test(number) holds.
    template <class Test>
    [[nodiscard]] std::vector<int> slabs_where(Test test) const {
        std::vector<int> found = own_slabs;
        std::erase_if(found, [&](int number) { return !test(number); });
        return found;
    }
    /// How many positions of a slab the pass under way takes up as successors.
    [[nodiscard]] std::uint32_t last_settled(int number) const {
        const ByOutcome<Settled>& last = slabs[number].last;
        return (distances[0] > 0 ? last[0].count : 0) + (distances[1] > 0 ? last[1].count : 0);
    }
    /// The same for all of this rank's slabs.
    [[nodiscard]] std::uint64_t last_settled() const {
        std::uint64_t count = 0;
        for (const int number : own_slabs) count += last_settled(number);
        return count;
    }
};

/// A sector and its mirror, or one sector that is its own mirror.
using Cycle = std::vector<SectorState>;

/// The sector of the cycle into which the slides from `sector` lead.
[[nodiscard]] inline SectorState& mirror_in(Cycle& cycle, const SectorState& sector) {
    return &sector == &cycle.front() ? cycle.back() : cycle.front();
}

}  // namespace moulin
