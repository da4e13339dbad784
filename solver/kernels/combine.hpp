#pragma once

// The only copy of the kernels' logic. Each instruction set supplies a type with
//
//     Vector, width, window    a register, its bytes, and the bytes that `pick` chooses from
//     pick(window, places)     a gather of bytes; zero where the place is `no_byte`
//     sum8                     the saturating sum of bytes
//
// That type and the other functions have internal linkage, and none calls library code that might
// not be inlined: the linker could hand such a copy, with its wide instructions, to any caller.

#include <cstddef>
#include <cstdint>

#include "solver/kernels/byte_loops.hpp"
#include "solver/kernels/kernel.hpp"

namespace moulin::kernels {

inline constexpr std::size_t cache_line = 64;

template <class T>
static T load(const std::uint8_t* bytes) {
    T value;
    __builtin_memcpy(&value, bytes, sizeof value);
    return value;
}

template <class T>
static void store(std::uint8_t* bytes, T value) {
    __builtin_memcpy(bytes, &value, sizeof value);
}

enum class Fold : std::uint8_t { max, sum, unite };

/// Folds two vectors of cells, or two single cells.
template <class Isa, class Cell, Fold kind, class T>
T fold(T a, T b) {
    if constexpr (kind == Fold::sum) {
        return Isa::sum8(a, b);
    } else if constexpr (kind == Fold::unite) {
        return static_cast<T>(a | b);
    } else if constexpr (sizeof(T) == sizeof(Cell)) {
        return a > b ? a : b;
    } else {  // Compilers make one instruction of this.
        using Cells [[gnu::vector_size(sizeof(T))]] = Cell;
        return T(Cells(a) > Cells(b) ? Cells(a) : Cells(b));
    }
}

/// Calls visit.operator()<count>(first) for runs that cover `first` up to `end`, longest first.
template <std::size_t count = rows_at_once, class Visit>
[[gnu::always_inline]] inline void for_each_run(std::size_t first, std::size_t end, Visit visit) {
    for (; first + count <= end; first += count) visit.template operator()<count>(first);
    if constexpr (count > 1) for_each_run<count / 2>(first, end, visit);
}

/// Calls use(place, found) for each vector that the shuffle fills in each of the rows, with the
/// fold of its gathers. A kernel with no `pick` calls it for each gather's single cell, which is
/// cheaper than a branch.
template <class Isa, class Cell, Fold kind, std::size_t count, class Use>
[[gnu::always_inline]] inline void run_shuffle(const Shuffle shuffle, const RowCopy* rows,
                                               Use use) {
    using Vector = typename Isa::Vector;
    const auto for_each_row = [](auto visit) {
#pragma GCC unroll 8
        for (std::size_t row = 0; row < count; ++row) visit(row);
    };
    // Copies, which no store of bytes can change, and which so stay in registers.
    const std::uint8_t* sources[count];  // NOLINT(*-avoid-c-arrays)
    for_each_row([&](std::size_t row) { sources[row] = rows[row].from; });
    for (std::size_t i = 0; i < shuffle.count;) {
        const std::size_t to = shuffle.gathers[i].to;
        if constexpr (Isa::width == 0) {
            const std::size_t from = shuffle.gathers[i++].from;
            for_each_row(
                [&](auto row) { use(rows[row].to + to, load<Cell>(sources[row] + from)); });
        } else {
            Vector found[count] = {};  // NOLINT(*-avoid-c-arrays)
            do {
                const std::size_t from = shuffle.gathers[i].from;
                const auto places = load<Vector>(shuffle.picks + i * Isa::width);
                for_each_row([&](std::size_t row) {
                    found[row] =
                        fold<Isa, Cell, kind>(found[row], Isa::pick(sources[row] + from, places));
                });
            } while (++i < shuffle.count && shuffle.gathers[i].to == to);
            for_each_row([&](std::size_t row) { use(rows[row].to + to, found[row]); });
        }
    }
}

/// Folds what one edge leads to into the rows that have it, which lie `pitch` apart in the scratch.
/// Its loops keep their lengths from row to row, so the processor predicts them, and its shuffle
/// stays in the first cache. The arguments are copies, which no store of bytes can change.
template <class Isa, class Cell, Fold kind>
[[gnu::always_inline]] inline void follow_edge(const Batch batch, const Edge edge,
                                               std::size_t pitch) {
    using Vector = typename Isa::Vector;
    std::uint8_t masks[sizeof(Vector)];  // NOLINT(*-avoid-c-arrays)
    __builtin_memset(masks, edge.mask, sizeof masks);
    const auto mask = load<Vector>(masks);
    const auto fold_into = [&]<class T>(std::uint8_t* place, T found) {
        if constexpr (kind == Fold::unite && sizeof(T) == 1) found &= edge.mask;
        if constexpr (kind == Fold::unite && sizeof(T) > 1) found &= mask;
        store(place, fold<Isa, Cell, kind>(load<T>(place), found));
    };

    RowCopy rows[Batch::capacity];  // NOLINT(*-avoid-c-arrays)
    std::size_t size = 0;
    for (RowSet rest = edge.rows; rest != 0; rest &= rest - 1) {
        const std::size_t row = __builtin_ctzll(rest);
        rows[size++] = {batch.successors[batch.keys[row] ^ edge.flip], batch.scratch + row * pitch};
    }
    if (edge.shuffle.count > 0) {
        return for_each_run(0, size, [&]<std::size_t count>(std::size_t first) {
            run_shuffle<Isa, Cell, kind, count>(edge.shuffle, rows + first, fold_into);
        });
    }
    for (std::size_t row = 0; row < size; ++row) {
        const auto [from, to] = rows[row];
        for (std::size_t at = 0; at < pitch; at += sizeof(Vector)) {
            fold_into(to + at, load<Vector>(from + at));
        }
    }
}

template <class Isa, class Cell, Fold kind>
void combine(const Batch& batch, std::uint8_t* out) {
    using Vector = typename Isa::Vector;
    const std::size_t bytes = batch.bytes;
    const std::size_t pitch = (bytes + sizeof(Vector) - 1) / sizeof(Vector) * sizeof(Vector);
    __builtin_memset(batch.scratch, 0, batch.rows * pitch);
    std::size_t asked = 0;
    for (std::size_t i = 0; i < batch.edge_count; ++i) {
        // A share with each edge, so that the wait for memory is hidden behind the work.
        for (; asked * batch.edge_count < (i + 1) * batch.rows * bytes; asked += cache_line) {
            __builtin_prefetch(batch.destination + asked, 0, 2);
        }
        follow_edge<Isa, Cell, kind>(batch, batch.edges[i], pitch);
    }
    const std::uint8_t* const end = batch.scratch + batch.rows * pitch;
    for (const std::uint8_t* row = batch.scratch; row < end; row += pitch, out += bytes) {
        for (std::size_t at = 0; at < pitch; at += sizeof(Vector)) {
            store(out + at, load<Vector>(row + at));
        }
    }
}

template <class Isa>
void copy_rows(const RowCopy* rows, const CopyRun* runs, std::size_t run_count) {
    // The rows lie all over a table, so each is asked for early.
    constexpr std::size_t lead = 2 * rows_at_once;
    std::size_t asked = 0;
    const CopyRun* asking = runs;
    const auto prefetch_up_to = [&](std::size_t end) {
        for (; asked < end && asked < runs[run_count - 1].end; ++asked) {
            if (asked == asking->end) ++asking;
            const std::uint8_t* const from = rows[asked].from;
            for (std::size_t at = 0; at < asking->bytes; at += cache_line) {
                __builtin_prefetch(from + at, 0, 0);
            }
            __builtin_prefetch(from + asking->bytes - 1, 0, 0);
        }
    };
    for (std::size_t run = 0; run < run_count; ++run) {
        const Shuffle shuffle = runs[run].shuffle;
        const std::size_t start = run == 0 ? 0 : runs[run - 1].end;
        for_each_run(start, runs[run].end, [&]<std::size_t count>(std::size_t first) {
            prefetch_up_to(first + count + lead);
            run_shuffle<Isa, std::uint8_t, Fold::unite, count>(
                shuffle, rows + first, [](std::uint8_t* to, auto found) { store(to, found); });
        });
    }
}

template <class Isa>
Kernel make_kernel(const char* name, double slowness) {
    static_assert(Isa::width <= vector_bytes && Isa::window <= 2 * vector_bytes);
    return {name,
            slowness,
            Isa::width,
            Isa::window,
            combine<Isa, std::uint8_t, Fold::max>,
            combine<Isa, std::uint16_t, Fold::max>,
            combine<Isa, std::uint8_t, Fold::sum>,
            combine<Isa, std::uint8_t, Fold::unite>,
            copy_rows<Isa>,
            pack_codes,
            unpack_codes,
            two_outcomes::join,
            two_outcomes::best,
            weigh_settled,
            apply_sums,
            count_equal};
}

}  // namespace moulin::kernels
