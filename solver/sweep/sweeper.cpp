#include "solver/sweep/sweeper.hpp"

#include <cassert>

namespace moulin {
namespace {

/// The most bytes of results in a batch, so that they stay in the L1 cache.
constexpr std::size_t batch_bytes = 20 << 10;
constexpr MillMasks without_mill{0xFF, 0};
constexpr MillMasks with_mill{0, 0xFF};

template <class Cell>
Combine maximum(const Kernel& kernel) {
    return sizeof(Cell) == 1 ? kernel.max8 : kernel.max16;
}

/// The rows in which each key stone holds a mill's key points with others.
RowSet may_be_all_in_mills(const Geometry& geometry, const BatchStones& batch) {
    std::array<RowSet, max_key_points> loose = batch.with_stone;
    for (const SplitBits mill : geometry.mills()) {
        const RowSet holding = batch.holding(key_part(mill));
        for_each_bit(key_part(mill), [&](int point) { loose[point] &= ~holding; });
    }
    RowSet rows = batch.rows;
    for (const RowSet with_loose_stone : loose) rows &= ~with_loose_stone;
    return rows;
}

}  // namespace

template <CellType Cell>
Sweeper<Cell>::Sweeper(const Rules& rules, const Layout& layout, const Geometry& geometry,
                       const Kernel& kernel, std::size_t cache_bytes)
    : rules_(rules),
      layout_(layout),
      geometry_(geometry),
      kernel_(kernel),
      cache_bytes_(cache_bytes),
      finder_(layout),
      successors_(layout, kernel) {
    assert(cache_bytes <= ample_cache_bytes);
}

template <CellType Cell>
std::size_t Sweeper<Cell>::working_bytes(const Layout& layout, const std::set<Sector>& sectors) {
    std::size_t bytes = 0;
    for (const Sector sector : sectors) {
        bytes = std::max(bytes, SuccessorRows<Cell>::working_bytes(layout, sector));
    }
    return bytes + 3 * batch_bytes;
}

template <CellType Cell>
void Sweeper<Cell>::clear_cache() {
    listers_.clear();
    shuffles_.emplace(layout_, geometry_, kernel_, sizeof(Cell));
}

template <CellType Cell>
const KeyClass& Sweeper<Cell>::begin(int slab) {
    if (!shuffles_) clear_cache();
    slab_ = slab;
    skips_ = {};
    return layout_.classes()[slab];
}

template <CellType Cell>
std::span<Cell> Sweeper<Cell>::fetch_replies(const Table<Cell>& table, int slab, RowPlaces* kept) {
    begin(slab);
    if (kept != nullptr && kept->rows.empty()) *kept = finder_.find(table.index(), slab, true);
    const RowPlaces& places = kept != nullptr ? *kept : finder_.find(table.index(), slab, true);
    return successors_.fetch(table, slab, places, true, *shuffles_);
}

template <CellType Cell>
void Sweeper<Cell>::fetch_own(const Table<Cell>& table, int slab) {
    begin(slab);
    successors_.fetch(table, slab, finder_.find(table.index(), slab, false), false, *shuffles_);
}

template <CellType Cell>
void Sweeper<Cell>::fetch_constant(int slab, Cell cell) {
    successors_.fill(begin(slab), cell);
}

template <CellType Cell>
void Sweeper<Cell>::take_best(const Table<Cell>& target, MoveKind kind, MoveFilter filter,
                              const Sink& sink) {
    const auto better = [](Cell a, Cell b) { return std::max(a, b); };
    sweep(target, kind, filter, maximum<Cell>(kernel_), better, sink);
}

template <CellType Cell>
void Sweeper<Cell>::take_best(const Table<Cell>& target, MoveKind kind, MillRange mills,
                              const Sink& sink) {
    for_each_batch(target, sink, [&](const BatchStones& stones, Cell* out) {
        fold(stones, kind, with_mill, maximum<Cell>(kernel_), out, mills);
    });
}

template <CellType Cell>
void Sweeper<Cell>::take_sum(const Table<Cell>& target, MoveKind kind, MoveFilter filter,
                             const Sink& sink) requires(sizeof(Cell) == 1) {
    const auto sum = [](Cell a, Cell b) { return static_cast<Cell>(std::min(a + b, 255)); };
    sweep(target, kind, filter, kernel_.sum8, sum, sink);
}

template <CellType Cell>
void Sweeper<Cell>::take_union(const Table<Cell>& target, MoveKind kind, MillMasks masks,
                               const Sink& sink) requires(sizeof(Cell) == 1) {
    for_each_batch(target, sink, [&](const BatchStones& stones, Cell* out) {
        fold(stones, kind, masks, kernel_.unite, out);
    });
}

/// merge(a, b) does for two cells what `combine` does.
template <CellType Cell>
template <class Merge>
void Sweeper<Cell>::sweep(const Table<Cell>& target, MoveKind kind, MoveFilter filter,
                          Combine combine, Merge merge, const Sink& sink) {
    const auto immune =
        filter == MoveFilter::quiet ? immune_lanes(target.sector()) : std::vector<LaneBits>();
    for_each_batch(target, sink, [&](const BatchStones& stones, Cell* out) {
        fold(stones, kind, without_mill, combine, out);
        if (filter == MoveFilter::victims) add_victims_in_mills(stones, combine, out);
        if (immune.empty()) return;

        // A mill that finds nothing to take makes a quiet move.
        Cell* const extra = extra_.first(keys_.size() * width_).data();
        fold(stones, kind, with_mill, combine, extra);
        const std::span<const Lane> lanes = layout_.lanes(stones.shape);
        for (std::size_t lane = 0; lane < width_; ++lane) {
            if (!std::ranges::binary_search(immune, lanes[lane].opponent)) continue;
            for (std::size_t at = lane; at < keys_.size() * width_; at += width_) {
                out[at] = merge(out[at], extra[at]);
            }
        }
    });
}

/// The opponent's lane stones with which none of its stones can be taken.
template <CellType Cell>
std::vector<LaneBits> Sweeper<Cell>::immune_lanes(Sector sector) const {
    std::vector<LaneBits> immune;
    if (rules_.first_mill_wins) return immune;
    if (rules_.mill_capture != MillCapture::never && sector.opponent > 0) return immune;
    const KeyBits key = layout_.classes()[slab_].key;
    const int stones = sector.opponent - count_bits(key);
    for (const Lane lane : layout_.lanes({0, stones})) {
        const PointSet opponent = layout_.join(split_bits(key, lane.opponent));
        if (removable(rules_, opponent).empty()) immune.push_back(lane.opponent);
    }
    return immune;
}

/// `out` holds the best victims outside mills.
template <CellType Cell>
void Sweeper<Cell>::add_victims_in_mills(BatchStones stones, Combine combine, Cell* out) {
    if (rules_.mill_capture == MillCapture::never) return;
    const bool always = rules_.mill_capture == MillCapture::always;
    if (!always) stones.rows = may_be_all_in_mills(geometry_, stones);
    if (stones.rows == 0) return;
    Cell* const extra = extra_.first(keys_.size() * width_).data();
    fold(stones, MoveKind::remove, with_mill, combine, extra);
    for_each_bit(stones.rows, [&](int row) {
        Cell* const best = out + row * width_;
        std::transform(best, best + width_, &extra[row * width_], best,
                       [always](Cell loose, Cell in_mill) {
                           return always || loose == 0 ? std::max(loose, in_mill) : loose;
                       });
    });
}

template <CellType Cell>
void Sweeper<Cell>::for_each_batch(const Table<Cell>& target, const Sink& sink,
                                   const BatchSweep& sweep) {
    const KeyClass& slab = layout_.classes()[slab_];
    const int fixed = count_bits(slab.key);
    const auto finish_batch = [&](Shape shape) {
        if (shuffles_->bytes() > cache_bytes_) clear_cache();
        const std::span<Cell> results = results_.first(keys_.size() * width_);
        destination_ = &target.slab(slab_)[offsets_.front()];
        sweep(BatchStones::of(slab, key_part(geometry_.points()) & ~slab.key, shape, keys_),
              results.data());
        for (std::size_t first = 0, end = 1; first < keys_.size(); ++end) {
            if (end < keys_.size() && offsets_[end] == offsets_[end - 1] + width_) continue;
            sink(offsets_[first], results.subspan(first * width_, (end - first) * width_));
            first = end;
        }
        keys_.clear();
        offsets_.clear();
    };
    keys_.clear();
    offsets_.clear();
    for (int stones = 0; stones <= layout_.key_points() - fixed; ++stones) {
        auto [offset, width] = target.index().groups(slab_)[stones];
        if (width == 0) continue;
        width_ = width;
        const Shape shape{target.sector().mover - stones, target.sector().opponent - fixed};
        const std::size_t most =
            std::min(Batch::capacity, batch_bytes / sizeof(Cell) / padded<Cell>(width));
        for (const KeyBits key : layout_.rows(slab, stones)) {
            if (!skips_ || !skips_(key, offset, width)) {
                keys_.push_back(key);
                offsets_.push_back(offset);
            }
            if (keys_.size() == most) finish_batch(shape);
            offset += width;
        }
        if (!keys_.empty()) finish_batch(shape);
    }
}

template <CellType Cell>
void Sweeper<Cell>::fold(const BatchStones& stones, MoveKind kind, MillMasks masks, Combine combine,
                         Cell* out, MillRange mills) {
    MoveLister& lister =
        listers_.try_emplace({kind, mills}, geometry_, *shuffles_, kind, mills).first->second;
    edges_.clear();
    lister.list(stones, masks, edges_);
    combine({.keys = keys_.data(),
             .rows = keys_.size(),
             .bytes = width_ * sizeof(Cell),
             .successors = successors_.rows(),
             .edges = edges_.data(),
             .edge_count = edges_.size(),
             .scratch = bytes_of(scratch_.first(batch_bytes / sizeof(Cell)).data()),
             .destination = bytes_of(destination_)},
            bytes_of(out));
}

template class Sweeper<std::uint8_t>;
template class Sweeper<std::uint16_t>;

}  // namespace moulin
