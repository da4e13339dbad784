#include "solver/retrograde/sparse_pass.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <optional>
#include <span>
#include <utility>

namespace moulin {
namespace {

/// Undoing the moves into one position takes as long as sweeping this many positions.
constexpr std::uint64_t sparse_cost = 128;

/// Queues what the last pass settled in one slab. A tally counts moves and not symmetry classes, so
/// a position is queued once for each board that it stands for in the parents' slab.
void queue_slab(const SectorState& sector, int number, bool won, SuccessorQueues& queues) {
    const SectorIndex& index = sector.states.index();
    const Layout& layout = index.layout();
    const KeyBits moved = layout.classes()[number].key;
    // If the parents' slab has a symmetric key, a position lies in several of its rows.
    std::optional<KeyBits> mover;
    int target = 0;
    std::array<std::pair<KeyBits, int>, max_symmetries> rows;
    auto rows_end = rows.begin();
    const auto find_rows = [&](KeyBits key) {
        const auto [slab, first] = layout.canonical(key);
        mover = key;
        target = slab;
        rows_end = rows.begin();
        for (const int second : layout.classes()[slab].stabiliser) {
            const int symmetry = layout.compose(first, second);
            const KeyBits image = layout.key_image(symmetry, moved);
            const auto same = [&](auto row) { return row.first == image; };
            if (std::none_of(rows.begin(), rows_end, same)) *rows_end++ = {image, symmetry};
        }
    };
    const Settled& settled = sector.slabs[number].last[won];
    Offsets scanned;
    if (settled.listed.size() < settled.count) {
        scanned = find_all(sector.states.slab(number),
                           sector.code.settled(won, sector.distances[won] - 1));
    }
    for (const std::uint32_t offset : scanned.empty() ? settled.listed : scanned) {
        const auto [own, lanes] = index.stones_at(number, offset);
        if (own != mover) find_rows(own);
        for (const auto& [key, symmetry] : std::span(rows.begin(), rows_end)) {
            const Lane lane = layout.lane_image(symmetry, lanes);
            queues[target][won].push_back({split_bits(key, lane.opponent),
                                           split_bits(layout.classes()[target].key, lane.mover)});
        }
    }
}

/// Changes the states of one slab, in batches: it first prefetches a batch's states, and then
/// updates them.
class SlabUpdate {
public:
    // NOLINTNEXTLINE(*-member-init): the batch is filled before it is read.
    SlabUpdate(const Rules& rules, const Geometry& geometry, MoveKind kind, SectorState& sector,
               int number)
        : rules_(rules),
          layout_(sector.states.index().layout()),
          geometry_(geometry),
          directions_(geometry.directions(kind)),
          key_class_(layout_.classes()[number]),
          groups_(sector.states.index().groups(number)),
          slab_(sector.slabs[number]),
          states_(sector.states.slab(number)),
          code_(sector.code),
          distances_(sector.distances),
          mills_may_be_quiet_(!rules.first_mill_wins && rules.mill_capture == MillCapture::never) {}

    /// Records that each of these positions has a move that wins, or one more move that loses. It
    /// overwrites the offsets.
    void apply(std::span<std::uint32_t> offsets, bool wins);
    /// The same for every position with a quiet move to one of `successors`.
    void apply_to_parents(std::span<const Successor> successors, bool wins);

private:
    static constexpr std::size_t batch = 256;
    /// A batch may run over by one position's parents: at most its stones times the empty points.
    static constexpr std::size_t capacity = batch + max_points * max_points / 4;

    /// Finds the positions' offsets, and prefetches their states.
    [[nodiscard]] std::span<std::uint32_t> locate(std::span<const Successor> positions);

    const Rules& rules_;
    const Layout& layout_;
    const Geometry& geometry_;
    const Directions& directions_;
    const KeyClass& key_class_;
    const SectorIndex::Groups& groups_;
    SlabState& slab_;
    std::span<std::uint8_t> states_;
    StateCode code_;
    ByOutcome<int> distances_;
    bool mills_may_be_quiet_;
    std::array<std::uint32_t, capacity> offsets_;
};

void SlabUpdate::apply_to_parents(std::span<const Successor> successors, bool wins) {
    const Geometry& geometry = geometry_;
    std::array<Successor, capacity> parents;
    std::size_t count = 0;
    for (const auto [stones, opponent] : successors) {
        // A move into a mill captures, and so is not quiet, unless there was nothing to take.
        const bool immune =
            mills_may_be_quiet_ && removable(rules_, layout_.join(opponent)).empty();
        const SplitBits movable = immune ? stones : stones & ~geometry.in_mills(stones);
        const Successor successor{stones, opponent};
        directions_.for_each_step(movable, ~(stones | opponent), [&](SplitBits to, SplitBits from) {
            parents[count++] = {successor.moved ^ to ^ from, successor.opponent};
        });
        if (count >= batch) apply(locate({parents.data(), std::exchange(count, 0)}), wins);
    }
    apply(locate({parents.data(), count}), wins);
}

std::span<std::uint32_t> SlabUpdate::locate(std::span<const Successor> positions) {
    assert(positions.size() <= capacity);
    const Layout& layout = layout_;
    const BitSkipper free = key_class_.free;
    const RowRank* const ranks = key_class_.ranks;
    const std::uint8_t* const states = states_.data();
    std::size_t count = 0;
    for (const auto [mover, opponent] : positions) {
        const RowRank row = ranks[free.squeeze(key_part(mover))];
        const SectorIndex::Group group = groups_[row.stones];
        const std::uint32_t offset = group.offset + row.rank * group.width +
                                     layout.lane_rank({lane_part(mover), lane_part(opponent)});
        __builtin_prefetch(states + offset);
        offsets_[count] = offset;
        // A symmetric slab leaves some rows out. The image that it stores is updated by itself.
        count += row.symmetry == 0 ? 1 : 0;
    }
    return {offsets_.data(), count};
}

void SlabUpdate::apply(std::span<std::uint32_t> offsets, bool wins) {
    const StateCode code = code_;
    const int distance = distances_[wins];
    const std::uint8_t settled = code.settled(wins, distance);
    const std::uint8_t settles_up_to = wins ? Cells<std::uint8_t>::top : code.open(1);
    std::uint8_t* const states = states_.data();
    std::size_t found = 0;
    for (const std::uint32_t offset : offsets) {
        const std::uint8_t state = states[offset];
        // Arithmetic, since no branch here could be predicted.
        const unsigned open = code.is_open(state) ? 1 : 0;
        const unsigned settles = open & (state <= settles_up_to ? 1 : 0);
        const unsigned lowered = state - open;
        states[offset] = static_cast<std::uint8_t>(lowered ^ ((lowered ^ settled) & -settles));
        offsets[found] = offset;
        found += settles;
    }

    Settled& next = slab_.next[wins];
    next.count += found;
    slab_.open -= found;
    const bool overflows = code.overflows(distance);
    // A scan could not tell distances that overflow apart, so those are always listed.
    if (overflows || next.count <= states_.size() / 32 + batch) {
        next.listed.insert(next.listed.end(), offsets.begin(), offsets.begin() + found);
    }
    if (!overflows) return;
    using Wide = Cells<std::uint16_t>;
    const std::uint16_t cell = wins ? Wide::win(distance) : Wide::loss(distance);
    for (std::size_t i = 0; i < found; ++i) slab_.overflow.push_back({offsets[i], cell});
}

}  // namespace

void queue_successors(SectorState& sector, const SectorState& successors, Threads threads) {
    const auto has_any = [&](int number) { return successors.last_settled(number) > 0; };
    threads.for_each(successors.slabs_where(has_any), successors.last_settled() * sparse_cost,
                     [&](int number, int thread) {
                         for (const bool won : {false, true}) {
                             if (successors.distances[won] == 0) continue;
                             queue_slab(successors, number, won, sector.queues[thread]);
                         }
                     });
}

void sparse_pass(const SweepContext& context, SectorState& sector) {
    const SectorIndex& index = sector.states.index();
    std::uint64_t work = 0;
    const std::vector<int> slabs = sector.slabs_where([&](int number) {
        std::uint64_t queued = 0;
        for (const SuccessorQueues& queues : sector.queues) {
            queued += queues[number][0].size() + queues[number][1].size();
        }
        const LateExits& exits = sector.slabs[number].late_exits;
        const bool has_exits =
            exits.has(false, sector.distances[0]) || exits.has(true, sector.distances[1]);
        work += queued * sparse_cost + (has_exits ? index.size(number) / 8 : 0);
        return queued > 0 || has_exits;
    });
    context.threads.for_each(slabs, work, [&](int number, int /*thread*/) {
        SlabState& slab = sector.slabs[number];
        SlabUpdate update(context.rules, context.geometry, context.move_kind(index.sector()),
                          sector, number);
        for (const bool wins : {false, true}) {
            Offsets exits = slab.late_exits.take(wins, sector.distances[wins]);
            update.apply(exits, wins);
            for (SuccessorQueues& queues : sector.queues) {
                const auto successors = std::exchange(queues[number][!wins], {});
                if (slab.open > 0) update.apply_to_parents(successors, wins);
            }
        }
    });
}

}  // namespace moulin
