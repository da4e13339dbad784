#pragma once

#include <functional>
#include <map>
#include <optional>

#include "solver/sweep/move_lister.hpp"
#include "solver/sweep/successor_rows.hpp"
#include "solver/tables/table.hpp"

namespace moulin {

/// The most bytes of results in a batch, so that they stay in the L1 cache.
inline constexpr std::size_t batch_bytes = 20 << 10;
/// The most that a Sweeper caches. The named games need less.
inline constexpr std::size_t ample_cache_bytes = std::size_t{96} << 20;

/// Takes, for every position of a slab, the maximum or the sum of the cells that its moves lead to.
/// The caller first fetches the successors, and then sweeps once or more. A sweep is of the fetched
/// slab of `target`'s sector, whose cells it only prefetches for the sink. For one thread.
template <CellType Cell>
class Sweeper {
public:
    /// Takes the results for a run of positions, which starts at `offset` within the slab.
    using Sink = std::function<void(std::uint32_t offset, std::span<const Cell> results)>;
    /// Whether to leave out a row, by the mover's key stones, squeezed, and its place in the slab.
    using Skip = std::function<bool(KeyBits key, std::uint32_t offset, std::uint32_t width)>;

    /// The geometry and the kernel must outlive it. It keeps about `cache_bytes` of shuffles.
    Sweeper(const Geometry& geometry, const Kernel& kernel, std::size_t cache_bytes)
        : geometry_(geometry), kernel_(kernel), cache_bytes_(cache_bytes) {}

    /// The successors are in `table`, where the other side is to move. Returns the copy of their
    /// cells, padding included, which the caller may change before the sweep. If `kept` is empty it
    /// is filled, and saves time at the next call for the same sector and slab.
    std::span<Byte> fetch_replies(const Table<Cell>& table, int slab, RowPlaces* kept = nullptr) {
        slab_ = slab;
        if (kept && kept->rows.empty()) *kept = successors_.find(table.index(), slab, true);
        const RowPlaces& places = kept ? *kept : successors_.find(table.index(), slab, true);
        return successors_.fetch(bytes_of(table.cells().data()), places, true, *shuffles_);
    }
    /// The successors are in `table`, where the same side is to move.
    void fetch_own(const Table<Cell>& table, int slab) {
        slab_ = slab;
        const RowPlaces& places = successors_.find(table.index(), slab, false);
        successors_.fetch(bytes_of(table.cells().data()), places, false, *shuffles_);
    }
    /// Every successor has this cell.
    void fetch_constant(int slab, Cell cell) {
        slab_ = slab;
        const std::span<Cell> row = constant_.first(max_row_width);
        std::ranges::fill(row, cell);
        successors_.rows.assign(std::size_t{1} << free_points(), bytes_of(row.data()));
    }

    /// How many key points the opponent leaves free in the fetched slab.
    [[nodiscard]] int free_points() const {
        return layout_.key_points() - count_bits(layout_.classes()[slab_].key);
    }
    /// The fetched row with these key stones, squeezed.
    [[nodiscard]] const Byte* successors(KeyBits key) const { return successors_.rows[key]; }

    /// The best of the moves that close so many mills, or else of the `quiet_moves`.
    void take_best(const Table<Cell>& target, MoveKind kind, MillRange mills, const Sink& sink) {
        const auto better = [](Cell a, Cell b) { return std::max(a, b); };
        if (mills == quiet_moves) return sweep_quiet(target, kind, maximum_, better, sink);
        sweep(target, sink, {}, [&](const BatchStones& stones) {
            return fold(stones, kind, with_mill, maximum_, results_, mills);
        });
    }
    /// The sum over the quiet slides or flights, which stops at 255. Only for cells of one byte.
    void take_sum(const Table<Cell>& target, const Sink& sink) {
        const auto sum = [](Byte a, Byte b) { return static_cast<Byte>(std::min(a + b, 255)); };
        sweep_quiet(target, geometry_.move_kind(target.sector()), kernel_.sum8, sum, sink);
    }
    /// The union of the bits that the placements lead to. Each takes only those of its mask.
    void take_union(const Table<Cell>& target, MillMasks masks, const Sink& sink,
                    const Skip& skip) {
        sweep(target, sink, skip, [&](const BatchStones& stones) {
            return fold(stones, MoveKind::place, masks, kernel_.unite, results_);
        });
    }
    /// The best removal of a stone that the rules let a mill take.
    void take_victim(const Table<Cell>& target, const Sink& sink, const Skip& skip = {}) {
        const MillCapture rule = geometry_.rules.mill_capture;
        const auto choose = [always = rule == MillCapture::always](Cell loose, Cell in_mill) {
            return always || loose == 0 ? std::max(loose, in_mill) : loose;
        };
        sweep(target, sink, skip, [&](BatchStones stones) {
            Cell* const best = fold(stones, MoveKind::remove, without_mill, maximum_, results_);
            if (rule == MillCapture::never) return best;
            if (rule != MillCapture::always) stones.rows = stones.may_be_all_in_mills(geometry_);
            if (stones.rows == 0) return best;
            const Cell* const extra = fold(stones, MoveKind::remove, with_mill, maximum_, extra_);
            for_each_bit(stones.rows, [&](int row) {
                Cell* const cells = best + row * width_;
                std::transform(cells, cells + width_, extra + row * width_, cells, choose);
            });
            return best;
        });
    }

private:
    static constexpr MillMasks without_mill{0xFF, 0};
    static constexpr MillMasks with_mill{0, 0xFF};

    /// merge(a, b) does for two cells what `combine` does.
    template <class Merge>
    void sweep_quiet(const Table<Cell>& target, MoveKind kind, Combine combine, Merge merge,
                     const Sink& sink) {
        const std::vector<LaneBits> immune = immune_lanes(target.sector());
        sweep(target, sink, {}, [&](const BatchStones& stones) {
            Cell* const out = fold(stones, kind, without_mill, combine, results_);
            if (immune.empty()) return out;

            // A mill that finds nothing to take makes a quiet move.
            const Cell* const extra = fold(stones, kind, with_mill, combine, extra_);
            const std::span<const Lane> lanes = layout_.lanes(stones.shape);
            for (std::size_t lane = 0; lane < width_; ++lane) {
                if (!std::ranges::binary_search(immune, lanes[lane].opponent)) continue;
                for (std::size_t at = lane; at < keys_.size() * width_; at += width_) {
                    out[at] = merge(out[at], extra[at]);
                }
            }
            return out;
        });
    }

    /// The opponent's lane stones with which none of its stones can be taken.
    [[nodiscard]] std::vector<LaneBits> immune_lanes(Sector sector) const {
        const Rules& rules = geometry_.rules;
        std::vector<LaneBits> immune;
        if (rules.first_mill_wins) return immune;
        if (rules.mill_capture != MillCapture::never && sector.opponent > 0) return immune;
        const KeyBits key = layout_.classes()[slab_].key;
        for (const Lane lane : layout_.lanes({0, sector.opponent - count_bits(key)})) {
            const PointSet opponent = layout_.join(split_bits(key, lane.opponent));
            if (removable(rules, opponent).empty()) immune.push_back(lane.opponent);
        }
        return immune;
    }

    /// Divides the slab into batches, and hands the sink what `compute` returns for each.
    void sweep(const Table<Cell>& target, const Sink& sink, const Skip& skip,
               const std::function<const Cell*(const BatchStones&)>& compute) {
        const KeyClass& slab = layout_.classes()[slab_];
        const KeyBits free = key_part(geometry_.points) & ~slab.key;
        const Sector sector = target.sector();
        for (int stones = 0; stones <= free_points(); ++stones) {
            auto [offset, width] = target.index().groups(slab_)[stones];
            if (width == 0) continue;
            width_ = width;
            const Shape shape{sector.mover - stones, sector.opponent - count_bits(slab.key)};
            const auto most = std::min(Batch::capacity, batch_bytes / padded(width * sizeof(Cell)));
            const std::span<const KeyBits> rows = layout_.rows(slab, stones);
            for (auto row = rows.begin(); row != rows.end();) {
                keys_.clear();
                offsets_.clear();
                for (; row != rows.end() && keys_.size() < most; ++row, offset += width) {
                    if (skip && skip(*row, offset, width)) continue;
                    keys_.push_back(*row);
                    offsets_.push_back(offset);
                }
                if (keys_.empty()) break;
                destination_ = &target.slab(slab_)[offsets_.front()];
                const Cell* const results = compute(BatchStones::of(slab, free, shape, keys_));
                for (std::size_t first = 0, end = 1; first < keys_.size(); ++end) {
                    if (end < keys_.size() && offsets_[end] == offsets_[end - 1] + width) continue;
                    sink(offsets_[first], {results + first * width, (end - first) * width});
                    first = end;
                }
            }
        }
    }

    /// Combines what one kind of move leads to, for the current batch. Returns the start of `out`.
    Cell* fold(const BatchStones& stones, MoveKind kind, MillMasks masks, Combine combine,
               AlignedBuffer<Cell>& out, MillRange mills = {}) {
        if (shuffles_->bytes > cache_bytes_) {
            listers_.clear();
            shuffles_.emplace(geometry_, kernel_, sizeof(Cell));
        }
        const auto lister = listers_.try_emplace({kind, mills}, geometry_, *shuffles_, kind, mills);
        const std::span<const Edge> edges = lister.first->second.list(stones, masks);
        Cell* const results = out.first(keys_.size() * width_).data();
        combine({.keys = keys_.data(),
                 .rows = keys_.size(),
                 .bytes = width_ * sizeof(Cell),
                 .successors = successors_.rows.data(),
                 .edges = edges.data(),
                 .edge_count = edges.size(),
                 .scratch = scratch_.first(batch_bytes).data(),
                 .destination = bytes_of(destination_)},
                reinterpret_cast<Byte*>(results));
        return results;
    }

    const Geometry& geometry_;
    const Layout& layout_ = geometry_.layout;
    const Kernel& kernel_;
    Combine maximum_ = sizeof(Cell) == 1 ? kernel_.max8 : kernel_.max16;
    std::size_t cache_bytes_;
    std::optional<ShuffleCache> shuffles_{std::in_place, geometry_, kernel_, sizeof(Cell)};
    std::map<std::pair<MoveKind, MillRange>, MoveLister> listers_;

    int slab_ = 0;
    SuccessorRows successors_{layout_, kernel_, sizeof(Cell)};
    AlignedBuffer<Cell> constant_;

    // The current batch.
    std::vector<KeyBits> keys_;  // Squeezed.
    std::vector<std::uint32_t> offsets_;
    std::size_t width_ = 0;
    const Cell* destination_ = nullptr;
    AlignedBuffer<Byte> scratch_;
    AlignedBuffer<Cell> results_;
    AlignedBuffer<Cell> extra_;
};

}  // namespace moulin
