// Placements in cells of one byte, mostly by one sweep for those with a capture and those without.

#include <cstring>

#include "solver/kernels/byte_loops.hpp"
#include "solver/sweep/best_moves.hpp"

namespace moulin {
namespace {

static_assert(two_outcomes::loss == Cells<Byte>::loss(1) &&
              two_outcomes::draw == Cells<Byte>::draw && two_outcomes::win == Cells<Byte>::win(1));

/// Finds the rows of a slab in which one change of the key stones wins in every lane. They need no
/// sweep, and where one side is far ahead they are nearly all.
class WinningRows {
public:
    /// The sweeper has fetched the slab's successors. Those with all the `win_bits` win.
    WinningRows(const Sweeper<Byte>& sweeper, Byte win_bits)
        : sweeper_(sweeper), win_bits_(win_bits * 0x0101010101010101U) {}

    /// False for a narrow row, and once so few have won that looking costs more than it saves.
    [[nodiscard]] bool pays(std::size_t width) const {
        return credit_ > 0 && width >= sizeof(Words);
    }

    /// Whether a stone on or off one of the `points` wins the row. Both sets are squeezed.
    [[nodiscard]] bool wins(KeyBits key, KeyBits points, std::size_t width) {
        for (; points != 0; points &= points - 1) {
            const KeyBits next = key ^ (points & -points);
            if (known_[next] == Known::not_yet) known_[next] = look_at(next, width);
            if (known_[next] == Known::mixed) continue;
            credit_ += looks_a_sweep - 1;
            return true;
        }
        --credit_;
        return false;
    }

private:
    static constexpr int looks_a_sweep = 5;  // A row's sweep takes as long as so many looks.
    enum class Known : std::uint8_t { not_yet, all_won, mixed };
    using Words = std::uint64_t __attribute__((vector_size(16)));

    [[nodiscard]] Known look_at(KeyBits key, std::size_t width) const {
        const Byte* const cells = sweeper_.successors(key);
        Words common;  // It begins with the last vector, which overlaps the one before it.
        std::memcpy(&common, cells + width - sizeof common, sizeof common);
        for (std::size_t at = 0; at + sizeof(Words) < width; at += sizeof(Words)) {
            Words words;
            std::memcpy(&words, cells + at, sizeof words);
            common &= words;
        }
        return (common[0] & common[1] & win_bits_) == win_bits_ ? Known::all_won : Known::mixed;
    }

    const Sweeper<Byte>& sweeper_;
    std::uint64_t win_bits_;                                                      // In each byte.
    std::vector<Known> known_ = std::vector<Known>(1 << sweeper_.free_points());  // By key.
    int credit_ = 4 * looks_a_sweep;
};

/// Adds to each cell of `both` the outcome of the best capture.
void join_captures(SweepContext& context, RankGroup& group, const Table<Byte>& captured,
                   Table<Byte>& both) {
    context.sweep_own_slabs(group, both, [&](Sweeper<Byte>& sweeper, int slab) {
        if (!context.geometry.opponent_may_have_mill(both.sector(), slab)) return;
        const BitSkipper free = context.geometry.layout.classes()[slab].free;
        Byte* const cells = both.slab(slab).data();
        // A maximum goes by the highest bits, so `captured` may hold two outcomes as well.
        sweeper.fetch_own(captured, slab);
        WinningRows winning(sweeper, two_outcomes::quiet_win);
        const auto join_if_won = [&](KeyBits key, std::uint32_t offset, std::uint32_t width) {
            if (!winning.pays(width)) return false;
            // The key stones that are in no mill, whatever the lanes hold.
            const SplitBits stones = split_bits(free.spread(key), 0xFF);
            const KeyBits loose = key_part(stones & ~context.geometry.in_mills(stones));
            if (!winning.wins(key, free.squeeze(loose), width)) return false;
            for (Byte& cell : std::span(cells + offset, width)) {
                cell = (cell & two_outcomes::quiet_bits) | two_outcomes::capture_bits;
            }
            return true;
        };
        const auto join = [&](std::uint32_t offset, std::span<const Byte> found) {
            context.kernel.join_outcomes(found.data(), found.size(), cells + offset);
        };
        sweeper.take_victim(both, join, join_if_won);
    });
    group.all_gather(both);
}

/// The best placements of a sector, from the two outcomes of each board that they lead to.
Table<Byte> place_stones(SweepContext& context, const RankGroup& group, Sector sector,
                         const Table<Byte>& both) {
    Table<Byte> best = context.new_table<Byte>(sector);
    best.known_counts.resize(best.index().slab_count());
    context.sweep_own_slabs(group, best, [&](Sweeper<Byte>& sweeper, int slab) {
        const std::span<Byte> cells = best.slab(slab);
        sweeper.fetch_replies(both, slab);
        const KeyBits free = (1U << sweeper.free_points()) - 1;
        WinningRows winning(sweeper, two_outcomes::both_wins);
        const auto fill_if_won = [&](KeyBits key, std::uint32_t offset, std::uint32_t width) {
            if (!winning.pays(width) || !winning.wins(key, free & ~key, width)) return false;
            std::fill_n(&cells[offset], width, two_outcomes::win);
            return true;
        };
        const auto fill = [&](std::uint32_t offset, std::span<const Byte> found) {
            context.kernel.best_outcomes(found.data(), found.size(), &cells[offset]);
        };
        sweeper.take_union(best, {two_outcomes::quiet_bits, two_outcomes::capture_bits}, fill,
                           fill_if_won);
        for (const Byte cell : {two_outcomes::loss, two_outcomes::win}) {  // Still in the cache.
            const auto count = context.kernel.count_equal(cells.data(), cells.size(), cell);
            best.known_counts[slab].push_back({Cells<Byte>::value(cell), count});
        }
    });
    return best;
}

}  // namespace

void add_narrow_placements(BestMoves<Byte>& moves) {
    SweepContext& context = moves.context;
    const SectorGraph& graph = moves.store.graph();
    const Sector sector = moves.sector;
    // With distances to capture a byte has room for two outcomes, if a move takes one stone at most
    // and the game goes on.
    const bool in_one_sweep = graph.rules().metric == Metric::capture && graph.places(sector) &&
                              graph.most_victims(sector, true) == 1 &&
                              !is_lost(after_capture(after_placing(sector)));
    if (context.landing_has_two_outcomes != in_one_sweep) context.landing.reset();
    moves.last_landing = std::exchange(context.landing, {});
    if (in_one_sweep) {
        std::optional captured = moves.after_exit(after_capture(after_placing(sector)));
        Table<Byte>& both = moves.last_landing.emplace(moves.after_exit(after_placing(sector)));
        join_captures(context, moves.group, *captured, both);
        captured.reset();
        moves.best = place_stones(context, moves.group, sector, both);
        if (graph.slides(sector)) moves.best->known_counts.clear();
    } else {
        moves.add_placements();
    }
    context.landing_has_two_outcomes = in_one_sweep;
    // Beside the tables of the slides it would be one too many.
    if (!graph.slides(sector)) context.landing = std::move(moves.last_landing);
}

}  // namespace moulin
