#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace moulin {

/// The widest vector. Rows are padded to it, and a kernel may read two of them past a row's end.
inline constexpr std::size_t vector_bytes = 64;

/// The bytes that a row takes when it is padded to whole vectors.
[[nodiscard]] constexpr std::size_t padded(std::size_t bytes) {
    return (bytes + vector_bytes - 1) / vector_bytes * vector_bytes;
}

struct alignas(vector_bytes) AlignedVector {
    std::array<std::uint8_t, vector_bytes> bytes;
};

/// Memory for a kernel: it starts at a whole vector, and has room to read and write past its end.
template <class Cell>
class AlignedBuffer {
public:
    /// The first `cells` of it. If it has to grow, its contents are lost.
    [[nodiscard]] std::span<Cell> first(std::size_t cells) {
        const std::size_t needed = cells * sizeof(Cell) / vector_bytes + 4;
        if (vectors_.size() < needed) {
            vectors_ = std::vector<AlignedVector>();  // So that it is never held twice.
            vectors_.resize(needed);
        }
        return {reinterpret_cast<Cell*>(vectors_.data()), cells};
    }

private:
    std::vector<AlignedVector> vectors_;
};

/// Shuffles run on so many rows at once. Most of a gather's work is then shared: reading its
/// description, and the branch that ends its vector.
inline constexpr std::size_t rows_at_once = 8;

/// Marks a byte of a gather that takes nothing, and so becomes zero.
inline constexpr std::uint8_t no_byte = 0xFF;

/// One vector of a shuffle. It fills the vector at byte `to` of a row with bytes that it picks from
/// the window, a short run of bytes, at byte `from` of another row.
struct Gather {
    std::uint16_t to;
    std::uint16_t from;
};

/// Which lanes of one row lead to which of another, in the form that a kernel runs. The gathers
/// are in order of `to`.
struct Shuffle {
    const Gather* gathers = nullptr;
    const std::uint8_t* picks = nullptr;  ///< For each gather, a vector of places in its window.
    std::uint32_t count = 0;
};

/// A row that a shuffle reads, and the one that it writes.
struct RowCopy {
    const std::uint8_t* from;
    std::uint8_t* to;  ///< Aligned, with room for whole vectors.
};

/// Some consecutive RowCopies that have one shuffle. It is not empty.
struct CopyRun {
    Shuffle shuffle;
    std::uint32_t bytes;  ///< Of one row.
    std::uint32_t end;    ///< The number of its last row, and one.
};

/// Some rows of a Batch: bit i stands for row i.
using RowSet = std::uint64_t;

/// Moves that several rows of a batch have in common.
struct Edge {
    RowSet rows;
    Shuffle shuffle;     ///< With no gathers, each lane leads to the same lane.
    std::uint32_t flip;  ///< Each row leads to the one whose key differs in these bits.
    std::uint8_t mask;   ///< The bits of each successor that `Kernel::unite` takes.
};

/// Rows of one width, and their moves.
struct Batch {
    static constexpr std::size_t capacity = 64;

    const std::uint32_t* keys;  ///< One for each row.
    std::size_t rows;
    std::size_t bytes;                      ///< Of one row.
    const std::uint8_t* const* successors;  ///< By key.
    const Edge* edges;
    std::size_t edge_count;
    std::uint8_t* scratch;  ///< Aligned, with room for the rows, each padded to whole vectors.
    const std::uint8_t* destination;  ///< Where the caller will put the results; only prefetched.
};

/// Writes the batch's rows to `out`, one after another. Each lane is the maximum, the sum or the
/// union of the lanes that it leads to, and zero if there are none. It writes whole vectors, so up
/// to `vector_bytes` too many.
using Combine = void (*)(const Batch& batch, std::uint8_t* out);

/// The states that one dense pass reads and writes; see StateCode.
struct PassCodes {
    std::uint8_t zero;     ///< An open state is this plus its tally.
    std::uint8_t tallies;  ///< The greatest tally.
    std::uint8_t lost;     ///< What the pass settles becomes one of these two.
    std::uint8_t won;
};

/// The three commonest cells of a table.
struct CommonCells {
    std::uint8_t first;
    std::uint8_t second;
    std::uint8_t third;
};

/// The loops that depend on the instruction set. All kernels compute the same.
struct Kernel {
    const char* name;
    double slowness;  ///< A solve's time against that with the fastest kernel, for forecasts.
    /// The bytes that a gather fills; zero if it moves a single lane and has no picks.
    int width;
    int window;  ///< The bytes that a gather picks from.
    Combine max8;
    Combine max16;
    Combine sum8;  ///< Stops at 255.
    Combine unite;
    /// Copies rows, with their lanes in another order.
    void (*copy_rows)(const RowCopy* rows, const CopyRun* runs, std::size_t run_count);
    /// Writes the codes of a SymbolBlock: 0, 1 or 2 for a common cell, and 3 for any other.
    void (*pack_codes)(CommonCells common, const std::uint8_t* cells, std::size_t count,
                       std::uint8_t* codes);
    /// The reverse. A code 3 becomes `other`.
    void (*unpack_codes)(CommonCells common, std::uint8_t other, const std::uint8_t* codes,
                         std::size_t count, std::uint8_t* cells);
    /// Adds the best captures to a table's cells, which makes them two outcomes (byte_loops.hpp).
    void (*join_outcomes)(const std::uint8_t* captures, std::size_t count, std::uint8_t* cells);
    /// Turns unions of two outcomes into cells.
    void (*best_outcomes)(const std::uint8_t* unions, std::size_t count, std::uint8_t* cells);
    /// Replaces each successor's state by its weight in a sum over moves: 1 if it equals `won`, 255
    /// if it equals `lost`, and else 0.
    void (*weigh_settled)(std::uint8_t* states, std::size_t count, std::uint8_t lost,
                          std::uint8_t won);
    /// Lowers the open states' tallies by such sums, and settles those that they decide.
    void (*apply_sums)(PassCodes codes, const std::uint8_t* sums, std::size_t count,
                       std::uint8_t* states);
    std::uint32_t (*count_equal)(const std::uint8_t* cells, std::size_t count, std::uint8_t wanted);

    // Only some processors can gather chosen bytes of a vector. The others have neither of these.

    /// Writes map[cell] for each cell that is not common, one after another. `map` has 256 bytes.
    void (*pack_rare)(CommonCells common, const std::uint8_t* map, const std::uint8_t* cells,
                      std::size_t count, std::uint8_t* rare) = nullptr;
    /// The reverse: sets each cell whose code is 3 to map[the next of `rare`].
    void (*unpack_rare)(const std::uint8_t* codes, const std::uint8_t* map,
                        const std::uint8_t* rare, std::size_t count, std::uint8_t* cells) = nullptr;
};

/// Those that this processor runs, fastest first.
[[nodiscard]] std::vector<Kernel> available_kernels();

/// The one of that name, or the fastest for "auto". Throws InputError if it cannot run here.
[[nodiscard]] Kernel choose_kernel(std::string_view name);

namespace kernels {
Kernel avx512();
Kernel avx2();
Kernel neon();
Kernel portable();
}  // namespace kernels

}  // namespace moulin
