// A pass that undoes the moves into single positions, for when the last pass has settled few. It
// has two halves, queueing and updating, so that only one thread ever writes to a slab.

#include <algorithm>
#include <cstring>
#include <utility>

#include "solver/retrograde/sector_state.hpp"

namespace moulin {
namespace {

/// Undoing the moves into one position takes as long as sweeping this many positions.
constexpr std::uint64_t sparse_cost = 128;
/// So many states are first prefetched, and then updated.
constexpr std::size_t states_at_once = 256;

/// The places of the bytes that equal `wanted`.
Offsets find_all(std::span<const Byte> bytes, Byte wanted) {
    Offsets found;
    for (std::size_t from = 0;; from = found.back() + 1) {
        const void* next = std::memchr(bytes.data() + from, wanted, bytes.size() - from);
        if (next == nullptr) return found;
        found.push_back(static_cast<const Byte*>(next) - bytes.data());
    }
}

}  // namespace

/// Queues what the last pass settled in one slab. A tally counts moves and not symmetry classes, so
/// a position is queued once for each board that it stands for in the parents' slab.
void SectorState::queue_slab(int number, bool won, SuccessorQueues& queues) const {
    const SectorIndex& index = states_.index();
    const Layout& layout = index.layout();
    const KeyBits moved = layout.classes()[number].key;
    const Settled& settled = slabs[number].last[won];
    Offsets scanned;
    if (settled.listed.size() < settled.count) {
        scanned = find_all(states_.slab(number), code_.settled(won, distances_[won] - 1));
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

/// Puts each successor that the last pass has settled in the queue of the slab of its parents, on
/// the member that owns that slab.
void SectorState::queue_successors(const SectorState& successors) {
    const auto work = [&](int number) {
        return successors.last_settled(successors.slabs[number]) * sparse_cost;
    };
    successors.for_busy_slabs(work, [&](int number, int thread) {
        for (const bool won : {false, true}) {
            if (successors.distances_[won] > 0) successors.queue_slab(number, won, queues_[thread]);
        }
    });

    MessageWriter out;
    const auto put = [&](int member) {
        out = {};
        out.put(queues_.size());  // Members need not have as many threads.
        for (SuccessorQueues& queues : queues_) {
            for (const int slab : group_.slabs_of(member, states_.index())) {
                for (auto& list : queues[slab]) out.put_list(std::exchange(list, {}));
            }
        }
        return out.bytes();
    };
    group_.all_to_all(put, [&](int /*member*/, MessageReader& in) {
        for (auto threads = in.take<std::size_t>(); threads > 0; --threads) {
            for (const int slab : group_.slabs_of(group_.member(), states_.index())) {
                for (auto& list : queues_.front()[slab]) in.take_list(list);
            }
        }
    });
}

/// Empties the queues, and settles the positions that they or the late exits decide.
void SectorState::sparse_pass() {
    const auto work = [&](int number) {
        const LateExits& exits = slabs[number].late_exits;
        const bool has_exits = exits.has(false, distances_[0]) || exits.has(true, distances_[1]);
        std::uint64_t cost = has_exits ? 1 + states_.index().size(number) / 8 : 0;
        for (const SuccessorQueues& queues : queues_) {
            cost += (queues[number][0].size() + queues[number][1].size()) * sparse_cost;
        }
        return cost;
    };
    for_busy_slabs(work, [&](int number, int /*thread*/) {
        for (const bool wins : {false, true}) {
            Offsets exits = slabs[number].late_exits.take(wins, distances_[wins]);
            count_moves(number, exits, wins);
            for (SuccessorQueues& queues : queues_) {
                undo_moves(number, std::exchange(queues[number][!wins], {}), wins);
            }
        }
    });
}

/// Calls `count_moves` for every position of the slab with a quiet move to one of `successors`.
void SectorState::undo_moves(int number, std::span<const Successor> successors, bool wins) {
    if (successors.empty() || slabs[number].open == 0) return;
    const Geometry& geometry = context_.geometry;
    const Layout& layout = geometry.layout;
    const Rules& rules = geometry.rules;
    // Copies, which no store can change, and which so stay in registers.
    const bool may_be_immune = !rules.first_mill_wins && rules.mill_capture == MillCapture::never;
    const RowRank* const ranks = layout.classes()[number].ranks;
    const SectorIndex::Group* const groups = states_.index().groups(number).data();
    const Byte* const states = states_.slab(number).data();
    const auto squeeze = [free = layout.classes()[number].free](SplitBits stones) {
        return split_bits(free.squeeze(key_part(stones)), lane_part(stones));
    };
    std::array<SplitBits, max_points> squeezed{};
    for (int bit = 0; bit < max_points; ++bit) squeezed[bit] = squeeze(1U << bit);

    // A batch may run over by one position's parents: at most its stones times the empty points.
    // NOLINTNEXTLINE(*-member-init): read once filled.
    std::array<std::uint32_t, states_at_once + max_points * max_points / 4> offsets;
    std::size_t count = 0;
    for (const auto [stones, opponent] : successors) {
        // A move into a mill captures, and so is not quiet, unless there was nothing to take.
        const bool immune = may_be_immune && removable(rules, layout.join(opponent)).empty();
        const SplitBits movable = immune ? stones : stones & ~geometry.in_mills(stones);
        const SplitBits moved = squeeze(stones);
        const std::uint16_t* const lane_ranks = layout.lane_ranks(lane_part(opponent));
        directions_.for_each_step(movable, ~(stones | opponent), [&](int to, int from) {
            const SplitBits parent = moved ^ squeezed[to] ^ squeezed[from];
            const RowRank row = ranks[key_part(parent)];
            const auto [start, width] = groups[row.stones];
            offsets[count] = start + row.rank * width + lane_ranks[lane_part(parent)];
            __builtin_prefetch(states + offsets[count]);
            // A symmetric slab leaves some rows out. The image that it stores is updated by itself.
            count += row.symmetry == 0 ? 1 : 0;
        });
        if (count < states_at_once) continue;
        count_moves(number, {offsets.data(), std::exchange(count, 0)}, wins);
    }
    count_moves(number, {offsets.data(), count}, wins);
}

/// Records that each of these positions has a move that wins, or one more move that loses. It
/// overwrites the offsets.
void SectorState::count_moves(int number, std::span<std::uint32_t> offsets, bool wins) {
    const StateCode code = code_;
    const int distance = distances_[wins];
    const Byte settled = code.settled(wins, distance);
    const Byte settles_up_to = wins ? Cells<Byte>::top : code.open(1);
    const std::span<Byte> states = states_.slab(number);
    std::size_t found = 0;
    for (const std::uint32_t offset : offsets) {
        const Byte state = states[offset];
        // Arithmetic, since no branch here could be predicted.
        const unsigned open = code.is_open(state) ? 1 : 0;
        const unsigned settles = open & (state <= settles_up_to ? 1 : 0);
        const unsigned lowered = state - open;
        states[offset] = static_cast<Byte>(lowered ^ ((lowered ^ settled) & -settles));
        offsets[found] = offset;
        found += settles;
    }

    SlabState& slab = slabs[number];
    Settled& next = slab.next[wins];
    next.count += found;
    slab.open -= found;
    const bool overflows = code.overflows(distance);
    // A scan could not tell distances that overflow apart, so those are always listed.
    if (overflows || next.count <= states.size() / 32 + states_at_once) {
        next.listed.insert(next.listed.end(), offsets.begin(), offsets.begin() + found);
    }
    if (!overflows) return;
    using Wide = Cells<std::uint16_t>;
    const std::uint16_t cell = wins ? Wide::win(distance) : Wide::loss(distance);
    for (std::size_t i = 0; i < found; ++i) slab.overflow.push_back({offsets[i], cell});
}

}  // namespace moulin
