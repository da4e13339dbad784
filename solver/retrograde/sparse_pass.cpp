#include "solver/retrograde/sparse_pass.hpp"

#include <algorithm>
#include <array>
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
    const Settled& settled = sector.slabs[number].last[won];
    Offsets scanned;
    if (settled.listed.size() < settled.count) {
        scanned = find_all(sector.states.slab(number),
                           sector.code.settled(won, sector.distances[won] - 1));
    }
    for (const std::uint32_t offset : scanned.empty() ? settled.listed : scanned) {
        const auto [own, lanes] = index.stones_at(number, offset);
        const auto [slab, first] = layout.canonical(own);
        const KeyClass& target = layout.classes()[slab];
        // If the parents' slab has a symmetric key, a position lies in several of its rows.
        std::array<KeyBits, max_symmetries> rows;  // NOLINT(*-member-init): read once filled.
        auto* rows_end = rows.data();
        for (const int second : target.stabiliser) {
            const int symmetry = layout.compose(first, second);
            const KeyBits key = layout.key_image(symmetry, moved);
            if (std::find(rows.data(), rows_end, key) != rows_end) continue;
            *rows_end++ = key;
            const Lane lane = layout.lane_image(symmetry, lanes);
            queues[slab][won].push_back(
                {split_bits(key, lane.opponent), split_bits(target.key, lane.mover)});
        }
    }
}

/// Changes the states of one slab, in batches: it first prefetches a batch's states, and then
/// updates them.
class SlabUpdate {
public:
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
          mills_may_be_quiet_(!rules.first_mill_wins && rules.mill_capture == MillCapture::never) {
        SplitBits next = 1;
        for (int bit = 0; bit < max_points; ++bit) {
            squeezed_[bit] = bit < max_key_points ? next : 1U << bit;
            next <<= ~key_class_.key >> bit & 1;
        }
    }

    /// Records that each of these positions has a move that wins, or one more move that loses.
    void apply_to(Offsets offsets, bool wins);
    /// The same for every position with a quiet move to one of `successors`.
    void apply_to_parents(std::span<const Successor> successors, bool wins);

private:
    static constexpr std::size_t batch = 256;
    /// A batch may run over by one position's parents: at most its stones times the empty points.
    static constexpr std::size_t capacity = batch + max_points * max_points / 4;

    /// Updates a batch, and overwrites its offsets.
    void apply(std::span<std::uint32_t> offsets, bool wins);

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
    std::array<SplitBits, max_points> squeezed_{};  // Each point, once the slab's key is skipped.
};

void SlabUpdate::apply_to(Offsets offsets, bool wins) {
    for (std::span rest(offsets); !rest.empty();) {
        const std::span<std::uint32_t> some = rest.first(std::min(batch, rest.size()));
        for (const std::uint32_t offset : some) __builtin_prefetch(states_.data() + offset);
        apply(some, wins);
        rest = rest.subspan(some.size());
    }
}

void SlabUpdate::apply_to_parents(std::span<const Successor> successors, bool wins) {
    // Copies, which no store can change, and which so stay in registers.
    const RowRank* const ranks = key_class_.ranks;
    const SectorIndex::Group* const groups = groups_.data();
    const std::uint8_t* const states = states_.data();
    std::array<std::uint32_t, capacity> offsets;  // NOLINT(*-member-init): read once filled.
    std::size_t count = 0;
    for (const auto [stones, opponent] : successors) {
        // A move into a mill captures, and so is not quiet, unless there was nothing to take.
        const bool immune =
            mills_may_be_quiet_ && removable(rules_, layout_.join(opponent)).empty();
        const SplitBits movable = immune ? stones : stones & ~geometry_.in_mills(stones);
        const SplitBits moved =
            split_bits(key_class_.free.squeeze(key_part(stones)), lane_part(stones));
        const std::uint16_t* const lane_ranks = layout_.lane_ranks(lane_part(opponent));
        directions_.for_each_step(movable, ~(stones | opponent), [&](int to, int from) {
            const SplitBits parent = moved ^ squeezed_[to] ^ squeezed_[from];
            const RowRank row = ranks[key_part(parent)];
            const auto [start, width] = groups[row.stones];
            offsets[count] = start + row.rank * width + lane_ranks[lane_part(parent)];
            __builtin_prefetch(states + offsets[count]);
            // A symmetric slab leaves some rows out. The image that it stores is updated by itself.
            count += row.symmetry == 0 ? 1 : 0;
        });
        if (count >= batch) apply({offsets.data(), std::exchange(count, 0)}, wins);
    }
    apply({offsets.data(), count}, wins);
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
            update.apply_to(slab.late_exits.take(wins, sector.distances[wins]), wins);
            for (SuccessorQueues& queues : sector.queues) {
                const auto successors = std::exchange(queues[number][!wins], {});
                if (slab.open > 0) update.apply_to_parents(successors, wins);
            }
        }
    });
}

}  // namespace moulin
