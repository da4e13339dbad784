#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "game/rules.hpp"
#include "solver/sweep/geometry.hpp"
#include "solver/sweep/move_lister.hpp"
#include "solver/sweep/shuffle_cache.hpp"
#include "solver/sweep/successor_rows.hpp"
#include "solver/tables/table.hpp"

namespace moulin {

/// Which of a position's moves a sweep follows.
enum class MoveFilter : std::uint8_t {
    quiet,    ///< Those that take no stone and do not win by a mill.
    victims,  ///< With MoveKind::remove: the stones that the rules let a mill take.
};

/// Takes, for every position of a slab, the maximum or the sum of the cells that its moves lead to.
/// The caller first fetches the successors, and then sweeps once or more. For one thread.
template <CellType Cell>
class Sweeper {
public:
    /// Takes the results for a run of positions, which starts at `offset` within the slab.
    using Sink = std::function<void(std::uint32_t offset, std::span<const Cell> results)>;

    /// Takes the mover's key stones in a row, squeezed, and the row's place in the slab.
    using RowTest = std::function<bool(KeyBits key, std::uint32_t offset, std::uint32_t width)>;

    /// It keeps about `cache_bytes` of shuffles, at most `ample_cache_bytes`.
    Sweeper(const Rules& rules, const Layout& layout, const Geometry& geometry,
            const Kernel& kernel, std::size_t cache_bytes);

    /// The memory that it takes besides that cache, if it fetches these sectors or their mirrors.
    [[nodiscard]] static std::size_t working_bytes(const Layout& layout,
                                                   const std::set<Sector>& sectors);

    /// The successors are in `table`, where the other side is to move. Returns the copy of their
    /// cells, padding included, which the caller may change before the sweep. If `kept` is empty it
    /// is filled, and saves time at the next call for the same sector and slab.
    std::span<Cell> fetch_replies(const Table<Cell>& table, int slab, RowPlaces* kept = nullptr);
    /// The successors are in `table`, where the same side is to move.
    void fetch_own(const Table<Cell>& table, int slab);
    /// Every successor has this cell.
    void fetch_constant(int slab, Cell cell);

    /// The fetched row with these key stones, squeezed.
    [[nodiscard]] const Cell* successors(KeyBits key) const {
        return reinterpret_cast<const Cell*>(successors_.rows()[key]);
    }
    /// Until the next fetch, sweeps leave out the rows for which this holds.
    void skip_rows(RowTest test) { skips_ = std::move(test); }

    /// These sweep the fetched slab of `target`'s sector. They only prefetch its cells for the
    /// sink.
    void take_best(const Table<Cell>& target, MoveKind kind, MoveFilter filter, const Sink& sink);
    /// The same for the moves that close so many mills.
    void take_best(const Table<Cell>& target, MoveKind kind, MillRange mills, const Sink& sink);
    /// Sums stop at 255.
    void take_sum(const Table<Cell>& target, MoveKind kind, MoveFilter filter,
                  const Sink& sink) requires(sizeof(Cell) == 1);
    /// The union of the successors' bits. Each move takes only those of its mask.
    void take_union(const Table<Cell>& target, MoveKind kind, MillMasks masks,
                    const Sink& sink) requires(sizeof(Cell) == 1);

private:
    /// Writes the results of a batch.
    using BatchSweep = std::function<void(const BatchStones& stones, Cell* out)>;

    const KeyClass& begin(int slab);
    void clear_cache();
    template <class Merge>
    void sweep(const Table<Cell>& target, MoveKind kind, MoveFilter filter, Combine combine,
               Merge merge, const Sink& sink);
    [[nodiscard]] std::vector<LaneBits> immune_lanes(Sector sector) const;
    void add_victims_in_mills(BatchStones stones, Combine combine, Cell* out);
    void for_each_batch(const Table<Cell>& target, const Sink& sink, const BatchSweep& sweep);
    void fold(const BatchStones& stones, MoveKind kind, MillMasks masks, Combine combine, Cell* out,
              MillRange mills = {});

    const Rules& rules_;
    const Layout& layout_;
    const Geometry& geometry_;
    Kernel kernel_;
    std::size_t cache_bytes_;
    std::optional<ShuffleCache> shuffles_;
    std::map<std::pair<MoveKind, MillRange>, MoveLister> listers_;

    int slab_ = 0;
    RowFinder finder_;
    SuccessorRows<Cell> successors_;
    RowTest skips_;

    // The current batch.
    std::vector<KeyBits> keys_;  // Squeezed.
    std::vector<std::uint32_t> offsets_;
    std::size_t width_ = 0;
    const Cell* destination_ = nullptr;
    std::vector<Edge> edges_;
    AlignedBuffer<Cell> scratch_;
    AlignedBuffer<Cell> results_;
    AlignedBuffer<Cell> extra_;
};

}  // namespace moulin
