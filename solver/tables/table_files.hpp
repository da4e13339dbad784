#pragma once

#include <atomic>
#include <functional>
#include <memory>

#include "db/codec/codec.hpp"
#include "db/error.hpp"
#include "solver/tables/packing.hpp"
#include "solver/tables/sector_store.hpp"
#include "solver/tables/value_counts.hpp"

/// From a table to the blocks of its file and back, in parallel.
namespace moulin {

/// Turns each value of a file into the one that a table is to hold for it.
using ValueMap = std::function<Value(Value)>;

inline constexpr std::uint64_t blocks_a_thread_takes = 4;

/// The sum of work(block, thread) over the blocks from `first` up to `end`, which each thread takes
/// a `run` at a time.
template <class Work>
std::uint64_t sum_over_blocks(Threads threads, std::uint64_t first, std::uint64_t end, Work work,
                              std::uint64_t run = blocks_a_thread_takes) {
    std::atomic<std::uint64_t> sum = 0;
    threads.run((end - first + run - 1) / run, [&](std::uint64_t item, int thread) {
        const std::uint64_t start = first + item * run;
        for (auto at = start; at < std::min(end, start + run); ++at) sum += work(at, thread);
    });
    return sum;
}

/// The cell of each symbol.
template <CellType Cell>
[[nodiscard]] std::vector<Cell> palette_of(const SectorHead& head, const ValueMap& convert) {
    std::vector<Cell> palette;
    for (const Value value : head.values()) palette.push_back(Cells<Cell>::of(convert(value)));
    return palette;
}

/// Calls use(block, symbols, thread) for the table's blocks from `first` up to `end`, and returns
/// their digest.
template <CellType Cell, class Use>
std::uint64_t pack_blocks(const Table<Cell>& table, const SectorHead& head, const Kernel& kernel,
                          Threads threads, std::uint64_t first, std::uint64_t end, Use use) {
    const std::vector palette = palette_of<Cell>(head, std::bind_front(from_plies, table.unit));
    std::vector<Packer<Cell>> packers(threads.count, {kernel, palette});
    return sum_over_blocks(threads, first, end, [&](std::uint64_t block, int thread) {
        const std::uint64_t start = head.first_position(block);
        const SymbolBlock& symbols =
            packers[thread].pack(table.cells().subspan(start, head.positions_in(block)));
        use(block, symbols, thread);
        return symbols.digest(start);
    });
}

/// Fills the table by calling decode(block, decoder, symbols) for each block. Returns the digest.
template <CellType Cell, class Decode>
std::uint64_t unpack_blocks(Table<Cell>& table, const Board& board, const SectorHead& head,
                            const ValueMap& convert, const Kernel& kernel, Threads threads,
                            Decode decode) {
    const Unpacker<Cell> unpacker(kernel, palette_of<Cell>(head, convert));
    std::vector<BlockDecoder> decoders;
    while (std::ssize(decoders) < threads.count)
        decoders.emplace_back(board, table.index().layout());
    std::vector decoded(threads.count, SymbolBlock(head.summary.counts.size()));
    return sum_over_blocks(threads, 0, head.blocks(), [&](std::uint64_t block, int thread) {
        SymbolBlock& symbols = decoded[thread];
        decode(block, decoders[thread], symbols);
        const std::uint64_t start = head.first_position(block);
        unpacker.unpack(symbols, table.cells().subspan(start, symbols.size()));
        return symbols.digest(start);
    });
}

/// Decodes a sector that is not derived, checking every block and the digest.
template <CellType Cell>
[[nodiscard]] Table<Cell> read_table(const SectorStore& store, const SectorReader& reader,
                                     const ValueMap& convert, MemoryPool& pool,
                                     const Kernel& kernel, Threads threads) {
    const SectorHead& head = reader.head();
    const File file(reader.path());
    Table<Cell> table(pool, reader.index());
    const std::uint64_t digest =
        unpack_blocks(table, store.rules().board, head, convert, kernel, threads,
                      [&](auto&&... block) { reader.read_block(file, block...); });
    if (digest != head.digest) throw damage(reader.path(), "its values fail their checksum");
    return table;
}

/// The digest of the table's values, as a file with that head would record it.
template <CellType Cell>
[[nodiscard]] std::uint64_t digest_table(const Table<Cell>& table, SectorHead head,
                                         const Kernel& kernel, Threads threads) {
    head.derived = false;  // So that it counts its blocks.
    return pack_blocks(table, head, kernel, threads, 0, head.blocks(), [](const auto&...) {});
}

/// The head of a file that zstd is to code at that level, or that is derived.
[[nodiscard]] inline SectorHead new_head(const Manifest& manifest, SectorSummary summary, int level,
                                         bool derived) {
    SectorHead head{fingerprint(manifest.rules), summary, manifest.distances, derived};
    head.level = derived ? 0 : level;
    // Larger blocks compress better, and take longer to decode for the one value that is wanted,
    // mostly for the rare symbols.
    std::ranges::sort(summary.counts, std::greater(), &ValueCount::boards);
    std::uint64_t all = 0;
    std::uint64_t rare = 0;
    for (std::size_t symbol = 0; symbol < summary.counts.size(); ++symbol) {
        all += summary.counts[symbol].boards;
        if (symbol >= SymbolBlock::escape) rare += summary.counts[symbol].boards;
    }
    head.block_shift = rare * 20 < all ? 16 : (rare * 5 < all * 2 ? 15 : 14);
    return head;
}

/// Writes a sector's file through the store's writer. code(first, blocks) fills in up to `batch`
/// sealed blocks at a time. Then digest() gives the file's digest, or throws to keep the old file.
template <class Code, class Digest>
void write_sector_file(SectorStore& store, SectorHead head, std::uint64_t batch, Code code,
                       Digest digest) {
    const Sector sector = head.summary.sector;
    const auto file = std::make_shared<AtomicFile>(sector_path(store.folder(), sector));
    std::uint64_t end = serialise(head).size();
    for (std::uint64_t first = 0; first < head.blocks(); first += batch) {
        std::vector<Bytes> blocks(std::min(batch, head.blocks() - first));
        code(first, blocks);
        const std::uint64_t start = end;
        for (const Bytes& block : blocks) end += head.block_sizes.emplace_back(block.size());
        store.writer().submit(sector, [file, start, end, all = std::move(blocks)] {
            Bytes joined;
            joined.reserve(end - start);
            for (const Bytes& block : all) joined.insert(joined.end(), block.begin(), block.end());
            file->write(start, joined);
        });
    }
    head.digest = digest();
    store.writer().submit(sector, [file, bytes = serialise(head)] {
        file->write(0, bytes);
        file->commit();
    });
}

/// Writes the sector's file. In a database of values only, the table loses its distances.
template <CellType Cell>
void write_table(SectorStore& store, Table<Cell>& table, const Kernel& kernel, Threads threads,
                 int level = min_level, bool derived = false) {
    if (!store.manifest().distances) {
        table.known_counts.clear();
        threads.for_each_slab(table.index(), [&](int slab, int /*thread*/) {
            using C = Cells<Cell>;
            for (Cell& cell : table.slab(slab)) {
                cell = cell < C::draw ? C::loss(0) : cell > C::draw ? C::win(0) : cell;
            }
        });
    }
    const SectorHead head = new_head(
        store.manifest(), count_values(table, threads, table.known_counts), level, derived);
    std::uint64_t digest = derived ? digest_table(table, head, kernel, threads) : 0;
    std::vector<BlockEncoder> encoders;
    while (std::ssize(encoders) < threads.count) encoders.emplace_back(level);
    const auto code = [&](std::uint64_t first, std::span<Bytes> blocks) {
        const auto encode = [&](std::uint64_t block, const SymbolBlock& symbols, int thread) {
            blocks[block - first] = encoders[thread].encode(symbols);
            seal(blocks[block - first], head.seed(block));
        };
        digest += pack_blocks(table, head, kernel, threads, first, first + blocks.size(), encode);
    };
    const std::uint64_t batch = 64 * blocks_a_thread_takes * threads.count;
    write_sector_file(store, head, batch, code, [&] { return digest; });
}

}  // namespace moulin
