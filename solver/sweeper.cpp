#include "solver/sweeper.hpp"

#include <memory>

namespace moulin {
namespace {

constexpr std::size_t results_run = 8192;  // Small enough to reach the sink in the first cache.
constexpr std::size_t row_room = max_row_width + 4 * vector_bytes;

template <class Cell>
constexpr std::size_t padded(std::size_t width) {
    constexpr std::size_t cells = vector_bytes / sizeof(Cell);
    return (width + cells - 1) / cells * cells;
}

/// The first `cells` of a buffer that grows as needed, aligned and with room to read past them.
template <class Cell>
std::span<Cell> aligned(std::vector<Cell>& buffer, std::size_t cells) {
    if (buffer.size() < cells + row_room) {
        buffer = std::vector<Cell>();
        buffer.resize(cells + row_room);
    }
    void* start = buffer.data();
    std::size_t room = buffer.size();
    return {static_cast<Cell*>(std::align(vector_bytes, 0, start, room)), cells};
}

template <class Cell>
Combine maximum(const Kernel& kernel) {
    return sizeof(Cell) == 1 ? kernel.max8 : kernel.max16;
}

}  // namespace

template <CellType Cell>
Sweeper<Cell>::Sweeper(const Rules& rules, const Layout& layout, const Geometry& geometry,
                       const Kernel& kernel)
    : rules_(rules),
      layout_(layout),
      geometry_(geometry),
      kernel_(kernel),
      transfers_(layout, geometry, kernel, sizeof(Cell)),
      results_(results_run + row_room),
      extra_(row_room) {}

template <CellType Cell>
void Sweeper<Cell>::begin(int slab) {
    transfers_.trim();
    key_class_ = &layout_.classes()[slab];
    rows_.resize(std::size_t{1} << (layout_.key_points() - count_bits(key_class_->key)));
}

template <CellType Cell>
std::span<Cell> Sweeper<Cell>::fetch_replies(const Table<Cell>& table, int slab) {
    return fetch(table, slab, true);
}

template <CellType Cell>
void Sweeper<Cell>::fetch_own(const Table<Cell>& table, int slab) {
    fetch(table, slab, false);
}

template <CellType Cell>
void Sweeper<Cell>::fetch_constant(int slab, Cell cell) {
    begin(slab);
    const std::span<Cell> row = aligned(fetched_, max_row_width);
    std::fill(row.begin(), row.end(), cell);
    std::fill(rows_.begin(), rows_.end(), bytes_of(row.data()));
}

template <CellType Cell>
std::span<Cell> Sweeper<Cell>::fetch(const Table<Cell>& table, int slab, bool swap_sides) {
    begin(slab);
    const Sector sector = swap_sides ? mirror(table.sector()) : table.sector();
    const KeyBits fixed = key_class_->key;
    const int free_points = layout_.key_points() - count_bits(fixed);
    const auto shape_with = [&](int stones) {
        return Shape{sector.mover - stones, sector.opponent - count_bits(fixed)};
    };
    std::size_t cells = 0;
    for (int stones = 0; stones <= free_points; ++stones) {
        cells += layout_.subsets(free_points, stones).size() *
                 padded<Cell>(layout_.lanes(shape_with(stones)).size());
    }
    const std::span<Cell> copy = aligned(fetched_, cells);

    // Find all rows first, so that each can be asked of the memory well before it is needed.
    fetches_.clear();
    Cell* to = copy.data();
    for (int stones = 0; stones <= free_points; ++stones) {
        const Shape shape = shape_with(stones);
        const auto width = static_cast<std::uint32_t>(layout_.lanes(shape).size());
        if (width == 0) continue;
        for (const KeyBits squeezed : layout_.subsets(free_points, stones)) {
            const KeyBits moved = key_class_->free.spread(squeezed);
            const auto [start, symmetry] = swap_sides ? table.index().locate(fixed, moved)
                                                      : table.index().locate(moved, fixed);
            const Cell* from = table.cells().data() + start;
            if (!swap_sides && symmetry == 0) {
                rows_[squeezed] = bytes_of(from);
                continue;
            }
            rows_[squeezed] = bytes_of(to);
            fetches_.push_back({from, to, shape, symmetry, width});
            to += padded<Cell>(width);
        }
    }

    constexpr std::size_t lead = 8;
    edges_.whole_count = 0;
    edges_.gathered_count = 1;
    for (std::size_t i = 0; i < fetches_.size(); ++i) {
        const Fetch& coming = fetches_[std::min(i + lead, fetches_.size() - 1)];
        for (std::size_t at = 0; at < coming.width * sizeof(Cell) + 63; at += 64) {
            __builtin_prefetch(bytes_of(coming.from) + at);
        }
        const Fetch& row = fetches_[i];
        edges_.gathered[0] = {bytes_of(row.from),
                              transfers_.turning(row.shape, row.symmetry, swap_sides)};
        maximum<Cell>(kernel_)(edges_, row.width * sizeof(Cell), bytes_of(row.to));
    }
    return copy;
}

template <CellType Cell>
void Sweeper<Cell>::take_best(const SectorIndex& index, Travel travel, Follow follow,
                              const Sink& sink) {
    sweep(index, travel, follow, maximum<Cell>(kernel_), sink);
}

template <CellType Cell>
void Sweeper<Cell>::take_sum(const SectorIndex& index, Travel travel, Follow follow,
                             const Sink& sink) requires(sizeof(Cell) == 1) {
    sweep(index, travel, follow, kernel_.sum8, sink);
}

template <CellType Cell>
void Sweeper<Cell>::sweep(const SectorIndex& index, Travel travel, Follow follow, Combine combine,
                          const Sink& sink) {
    spared_.clear();
    if (follow == Follow::quiet) find_spared_lanes(index);
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    const auto flush = [&] {
        sink(first, {results_.data(), end - first});
        first = end;
    };
    index.for_each_row(static_cast<int>(key_class_ - layout_.classes().data()),
                       [&](const Row& row) {
                           sweep_row(row, travel, follow, combine, &results_[end - first]);
                           end += row.width;
                           if (end - first >= results_run) flush();
                       });
    flush();
}

template <CellType Cell>
void Sweeper<Cell>::find_spared_lanes(const SectorIndex& index) {
    if (rules_.first_mill_wins) return;
    if (rules_.mill_capture != MillCapture::never && index.sector().opponent > 0) return;
    const int stones = index.sector().opponent - count_bits(key_class_->key);
    for (const Lane lane : layout_.lanes({0, stones})) {
        const PointSet opponent = layout_.join(split_bits(key_class_->key, lane.opponent));
        if (removable(rules_, opponent).empty()) spared_.push_back(lane.opponent);
    }
}

template <CellType Cell>
void Sweeper<Cell>::sweep_row(const Row& row, Travel travel, Follow follow, Combine combine,
                              Cell* out) {
    const auto fold = [&](bool in_mill, Cell* cells) {
        list_edges(row, travel, in_mill);
        combine(edges_, row.width * sizeof(Cell), bytes_of(cells));
    };
    fold(follow == Follow::mills, out);

    if (follow == Follow::victims && rules_.mill_capture != MillCapture::never) {
        const bool always = rules_.mill_capture == MillCapture::always;
        const auto [closed, primed] = geometry_.key_mills(row.mover);
        if (!always && (closed | primed) != row.mover) return;  // Some key stone is in no mill.
        fold(true, extra_.data());
        for (std::size_t lane = 0; lane < row.width; ++lane) {
            if (always || out[lane] == 0) out[lane] = std::max(out[lane], extra_[lane]);
        }
    } else if (!spared_.empty()) {
        // A mill that finds nothing to take makes a quiet move.
        fold(true, extra_.data());
        const std::span<const Lane> lanes = layout_.lanes(row.shape);
        for (std::size_t lane = 0; lane < row.width; ++lane) {
            if (!std::binary_search(spared_.begin(), spared_.end(), lanes[lane].opponent)) {
                extra_[lane] = 0;
            }
        }
        edges_.whole[0] = bytes_of(extra_.data());
        edges_.whole[1] = bytes_of(out);
        edges_.whole_count = 2;
        edges_.gathered_count = 0;
        combine(edges_, row.width * sizeof(Cell), bytes_of(out));
    }
}

template <CellType Cell>
void Sweeper<Cell>::list_edges(const Row& row, Travel travel, bool in_mill) {
    edges_.whole_count = edges_.gathered_count = 0;
    const LaneMoves any{travel, LaneMoves::pack(row.shape), 0, 0, 0, 0, in_mill};
    const auto from_lanes = [&](LaneBits lanes) {
        LaneMoves moves = any;
        moves.from = lanes;
        return moves;
    };
    const LaneBits lanes = lane_part(geometry_.points());
    const unsigned vacant = key_part(geometry_.points()) & ~(row.mover | key_class_->key);

    // A stone that comes from the hand or a key point leaves the lanes as they are.
    const auto arrive = [&](KeyBits rest, SplitBits reach) {
        for_each_bit(reach & vacant, [&](int to) { add_key_move(any, rest | 1U << to, to); });
        add_lane_moves(any, rest, lane_part(reach));
    };
    if (travel == Travel::place) return arrive(row.mover, geometry_.points());
    if (travel == Travel::lift) {
        for_each_bit(row.mover, [&](int from) { add_key_move(any, row.mover ^ 1U << from, from); });
        return add_lane_moves(any, row.mover, lanes);
    }
    for_each_bit(row.mover,
                 [&](int from) { arrive(row.mover ^ 1U << from, geometry_.reach(travel, from)); });
    if (row.shape.mover == 0) return;
    for_each_bit(vacant, [&](int to) {
        const LaneBits origins = lane_part(geometry_.reach(travel, to));
        if (origins != 0) add_key_move(from_lanes(origins), row.mover | 1U << to, to);
    });
    add_lane_moves(from_lanes(lanes), row.mover, lanes);
}

/// A move whose mill, if any, runs through the key point `pivot`.
template <CellType Cell>
void Sweeper<Cell>::add_key_move(LaneMoves moves, KeyBits after, int pivot) {
    const KeyBits stone = 1U << pivot;
    const auto [closed, primed] = geometry_.key_mills(after | stone);
    if ((primed & ~closed & stone) != 0) {
        moves.primed = primed & geometry_.key_mates(stone);
        moves.pivot = static_cast<std::uint8_t>(pivot);
        return add(moves, after);
    }
    // The lanes make no difference to the mill: take them all, or none.
    if (((closed & stone) != 0) != moves.in_mill) return;
    moves.in_mill = false;
    if (moves.from != 0) return add(moves, after);
    edges_.whole[edges_.whole_count++] = rows_[key_class_->free.squeeze(after)];
}

/// Moves whose mill, if any, runs through one of the lane points `pivots`.
template <CellType Cell>
void Sweeper<Cell>::add_lane_moves(LaneMoves moves, KeyBits after, LaneBits pivots) {
    if (pivots == 0) return;
    const KeyBits primed = geometry_.key_mills(after).primed;
    for (const LaneBits part : geometry_.lane_parts()) {
        const LaneBits points = pivots & part;
        if (points == 0) continue;
        (moves.travel == Travel::lift ? moves.from : moves.to) = points;
        moves.primed = primed & geometry_.key_mates(split_bits(0, points));
        add(moves, after);
    }
}

template <CellType Cell>
void Sweeper<Cell>::add(LaneMoves moves, KeyBits after) {
    const Transfer transfer = transfers_.of(moves);
    edges_.gathered[edges_.gathered_count] = {rows_[key_class_->free.squeeze(after)], transfer};
    edges_.gathered_count += transfer.count > 0 ? 1 : 0;
}

template class Sweeper<std::uint8_t>;
template class Sweeper<std::uint16_t>;

}  // namespace moulin
