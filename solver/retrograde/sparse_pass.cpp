#include "solver/retrograde/sparse_pass.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <span>
#include <utility>

namespace moulin {
namespace {

/// Undoing the moves into one position takes as long as sweeping this many positions.
constexpr std::uint64_t sparse_cost = 128;

/// Queues what the last pass settled in one slab. A tally counts moves and not symmetry classes, so
/// a position is queued once for each board that it stands for in the parents' slab.
void queue_slab(const SectorState& sector, int number, int distance, SuccessorQueues& queues) {
    const Layout& layout = sector.states.index().layout();
    const KeyBits moved = layout.classes()[number].key;
    for (const bool won : {false, true}) {
        // If the parents' slab has a symmetric key, a position lies in several of its rows.
        KeyBits mover = 0;
        Positions* list = nullptr;
        std::array<std::pair<KeyBits, int>, max_symmetries> rows;
        auto rows_end = rows.begin();
        const auto find_rows = [&] {
            const auto [target, first] = layout.canonical(mover);
            list = &queues[target][won];
            rows_end = rows.begin();
            *rows_end++ = {layout.key_image(first, moved), first};
            if (layout.classes()[target].stabiliser.size() == 1) return;
            for (const int second : layout.classes()[target].stabiliser) {
                const int symmetry = layout.compose(first, second);
                const KeyBits key = layout.key_image(symmetry, moved);
                const auto same = [&](auto row) { return row.first == key; };
                if (std::none_of(rows.begin(), rows_end, same)) *rows_end++ = {key, symmetry};
            }
        };
        const auto enqueue = [&](SlabPosition position) {
            if (list == nullptr || key_part(position) != mover) {
                mover = key_part(position);
                find_rows();
            }
            for (const auto& [key, symmetry] : std::span(rows.begin(), rows_end)) {
                const Lane lane =
                    layout.lane_image(symmetry, {opponent_of(position), lane_part(position)});
                list->push_back(slab_position(split_bits(key, lane.mover), lane.opponent));
            }
        };
        const Settled& settled = sector.slabs[number].last[won];
        if (settled.listed.size() == settled.count) {
            std::for_each(settled.listed.begin(), settled.listed.end(), enqueue);
        } else {
            scan_slab(sector.states.index(), number, sector.states.slab(number),
                      sector.code.settled(won, distance),
                      [&](SlabPosition position, std::size_t /*offset*/) { enqueue(position); });
        }
    }
}

/// Changes the states of one slab, in batches: it first prefetches a batch's states, and then
/// updates them.
class SlabUpdate {
public:
    // NOLINTNEXTLINE(*-member-init): the batch is filled before it is read.
    SlabUpdate(const Rules& rules, const Geometry& geometry, MoveKind kind, SectorState& sector,
               int number, int distance)
        : rules_(rules),
          layout_(sector.states.index().layout()),
          geometry_(geometry),
          directions_(geometry.directions(kind)),
          key_class_(layout_.classes()[number]),
          groups_(sector.states.index().groups(number)),
          slab_(sector.slabs[number]),
          states_(sector.states.slab(number)),
          code_(sector.code),
          distance_(distance),
          mills_may_be_quiet_(!rules.first_mill_wins && rules.mill_capture == MillCapture::never) {}

    /// Records that each of these positions has a move that wins, or one more move that loses.
    void apply(std::span<const SlabPosition> positions, bool wins);
    /// The same for every position with a quiet move to one of `successors`.
    void apply_to_parents(std::span<const SlabPosition> successors, bool wins);

private:
    static constexpr std::size_t batch = 256;
    /// A batch may run over by one position's parents: at most its stones times the empty points.
    static constexpr std::size_t capacity = batch + max_points * max_points / 4;

    /// Fills the batch and prefetches its states. Returns its length.
    [[nodiscard]] std::size_t locate(std::span<const SlabPosition> positions);
    void settle(std::size_t count, bool wins);

    const Rules& rules_;
    const Layout& layout_;
    const Geometry& geometry_;
    const Directions& directions_;
    const KeyClass& key_class_;
    const SectorIndex::Groups& groups_;
    SlabState& slab_;
    std::span<std::uint8_t> states_;
    StateCode code_;
    int distance_;
    bool mills_may_be_quiet_;
    std::array<std::uint32_t, capacity> offsets_;
    std::array<SlabPosition, capacity> positions_;
};

void SlabUpdate::apply(std::span<const SlabPosition> positions, bool wins) {
    for (std::size_t first = 0; first < positions.size(); first += capacity) {
        settle(locate(positions.subspan(first, std::min(capacity, positions.size() - first))),
               wins);
    }
}

void SlabUpdate::apply_to_parents(std::span<const SlabPosition> successors, bool wins) {
    const Geometry& geometry = geometry_;
    std::array<SlabPosition, capacity> parents;
    std::size_t count = 0;
    for (const SlabPosition successor : successors) {
        const SplitBits stones = mover_of(successor);
        const SplitBits opponent = split_bits(key_class_.key, opponent_of(successor));
        // A move into a mill captures, and so is not quiet, unless there was nothing to take.
        const bool immune =
            mills_may_be_quiet_ && removable(rules_, layout_.join(opponent)).empty();
        const SplitBits movable = immune ? stones : stones & ~geometry.in_mills(stones);
        directions_.for_each_step(movable, ~(stones | opponent), [&](SplitBits to, SplitBits from) {
            parents[count++] = successor ^ to ^ from;
        });
        if (count >= batch) apply({parents.data(), std::exchange(count, 0)}, wins);
    }
    apply({parents.data(), count}, wins);
}

std::size_t SlabUpdate::locate(std::span<const SlabPosition> positions) {
    assert(positions.size() <= capacity);
    const Layout& layout = layout_;
    const BitSkipper free = key_class_.free;
    std::size_t count = 0;
    for (const SlabPosition position : positions) {
        const RowRank row = key_class_.ranks[free.squeeze(key_part(position))];
        const SectorIndex::Group group = groups_[row.stones];
        const std::uint32_t offset = group.offset + row.rank * group.width +
                                     layout.lane_rank({lane_part(position), opponent_of(position)});
        __builtin_prefetch(&states_[offset]);
        offsets_[count] = offset;
        positions_[count] = position;
        // A symmetric slab leaves some rows out. The image that it stores is updated by itself.
        count += row.symmetry == 0 ? 1 : 0;
    }
    return count;
}

void SlabUpdate::settle(std::size_t count, bool wins) {
    const StateCode code = code_;
    const std::uint8_t settled = code.settled(wins, distance_);
    const std::uint8_t settles_up_to = wins ? Cells<std::uint8_t>::top : code.open(1);
    std::uint8_t* const states = states_.data();
    std::size_t found = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t offset = offsets_[i];
        const std::uint8_t state = states[offset];
        // Arithmetic, since no branch here could be predicted.
        const unsigned open = code.is_open(state) ? 1 : 0;
        const unsigned settles = open & (state <= settles_up_to ? 1 : 0);
        const unsigned lowered = state - open;
        states[offset] = static_cast<std::uint8_t>(lowered ^ ((lowered ^ settled) & -settles));
        offsets_[found] = offset;
        positions_[found] = positions_[i];
        found += settles;
    }

    Settled& next = slab_.next[wins];
    next.count += found;
    slab_.open -= found;
    const bool overflows = code.overflows(distance_);
    // A scan could not tell distances that overflow apart, so those are always listed.
    if (overflows || next.count <= states_.size() / 32 + batch) {
        next.listed.insert(next.listed.end(), positions_.begin(), positions_.begin() + found);
    }
    if (!overflows) return;
    using Wide = Cells<std::uint16_t>;
    const std::uint16_t cell = wins ? Wide::win(distance_) : Wide::loss(distance_);
    for (std::size_t i = 0; i < found; ++i) slab_.overflow.push_back({offsets_[i], cell});
}

}  // namespace

void queue_successors(SectorState& sector, const SectorState& successors, int distance,
                      Threads threads) {
    const auto has_any = [&](int number) { return total(successors.slabs[number].last) > 0; };
    threads.for_each(successors.slabs_where(has_any), successors.last_settled() * sparse_cost,
                     [&](int number, int thread) {
                         queue_slab(successors, number, distance - 1, sector.queues[thread]);
                     });
}

void sparse_pass(const SweepContext& context, SectorState& sector, int distance) {
    const SectorIndex& index = sector.states.index();
    std::uint64_t work = 0;
    const std::vector<int> slabs = sector.slabs_where([&](int number) {
        std::uint64_t queued = 0;
        for (const SuccessorQueues& queues : sector.queues) {
            queued += queues[number][0].size() + queues[number][1].size();
        }
        const bool has_exits = sector.slabs[number].late_exits.may_have(distance);
        work += queued * sparse_cost + (has_exits ? index.size(number) / 8 : 0);
        return queued > 0 || has_exits;
    });
    context.threads.for_each(slabs, work, [&](int number, int /*thread*/) {
        SlabState& slab = sector.slabs[number];
        SlabUpdate update(context.rules, context.geometry, context.move_kind(index.sector()),
                          sector, number, distance);
        const ByOutcome<Positions> exits = slab.late_exits.take(distance, index, number);
        for (const bool wins : {false, true}) update.apply(exits[wins], wins);

        for (SuccessorQueues& queues : sector.queues) {
            const ByOutcome<Positions> successors = std::exchange(queues[number], {});
            if (slab.open == 0) continue;
            for (const bool won : {false, true}) update.apply_to_parents(successors[won], !won);
        }
    });
}

}  // namespace moulin
