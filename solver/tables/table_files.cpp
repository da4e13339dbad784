#include "solver/tables/table_files.hpp"

#include <algorithm>
#include <atomic>
#include <memory>
#include <utility>

#include "db/error.hpp"
#include "db/format/sector_writer.hpp"
#include "solver/tables/packing.hpp"

namespace moulin {
namespace {

constexpr std::uint64_t blocks_a_task = 4;

/// Calls task(block, thread) for the blocks from `first` up to `end`, in parallel.
template <class Task>
void for_each_block(Threads threads, std::uint64_t first, std::uint64_t end, Task task) {
    threads.run((end - first + blocks_a_task - 1) / blocks_a_task,
                [&](std::uint64_t item, int thread) {
                    const std::uint64_t start = first + item * blocks_a_task;
                    const std::uint64_t stop = std::min(end, start + blocks_a_task);
                    for (std::uint64_t block = start; block < stop; ++block) task(block, thread);
                });
}

template <class Cell>
std::vector<Cell> palette_of(const SectorHead& head, const ValueMap& convert) {
    std::vector<Cell> palette;
    for (const ValueCount& count : head.by_symbol()) {
        palette.push_back(Cells<Cell>::of(convert(count.value)));
    }
    return palette;
}

/// Packs the table's blocks in parallel and calls use(block, symbols, thread) for each. After each
/// batch of them it calls done(), on one thread. Returns the digest.
template <class Cell, class Use, class Done>
std::uint64_t pack_blocks(const Table<Cell>& table, SectorHead head, const Kernel& kernel,
                          Threads threads, std::uint64_t batch, Use use, Done done) {
    head.derived = false;
    const auto in_unit = [&](Value value) { return from_plies(table.unit, value); };
    std::vector<Packer<Cell>> packers(threads.count, {kernel, palette_of<Cell>(head, in_unit)});
    std::atomic<std::uint64_t> digest = 0;
    for (std::uint64_t first = 0; first < head.blocks(); first += batch) {
        const std::uint64_t end = std::min(head.blocks(), first + batch);
        for_each_block(threads, first, end, [&](std::uint64_t block, int thread) {
            const std::uint64_t start = head.first_position(block);
            const SymbolBlock& symbols =
                packers[thread].pack(table.cells().subspan(start, head.positions_in(block)));
            digest += symbols.digest(start);
            use(block, symbols, thread);
        });
        done(end - first);
    }
    return digest;
}

template <class Cell>
void drop_distances(Table<Cell>& table, Threads threads) {
    threads.for_each_slab(table.index(), [&](int slab, int /*thread*/) {
        using C = Cells<Cell>;
        for (Cell& cell : table.slab(slab)) {
            cell = cell < C::draw ? C::loss(0) : cell > C::draw ? C::win(0) : cell;
        }
    });
}

/// The head of a sector's file, with no blocks or digest yet.
SectorHead head_for(const Manifest& manifest, SectorSummary summary, Packing packing) {
    SectorHead head;
    head.fingerprint = fingerprint(manifest.rules);
    head.summary = std::move(summary);
    head.distances = manifest.distances;
    head.derived = packing.derived;
    head.level = head.derived ? 0 : packing.level;
    head.block_shift = zstd_block_shift(head);
    return head;
}

}  // namespace

// Larger blocks compress better, and take longer to decode for the one value that is wanted. Most
// of that time goes to the rare symbols.
int zstd_block_shift(const SectorHead& head) {
    std::uint64_t all = 0;
    std::uint64_t rare = 0;
    const std::vector<ValueCount> counts = head.by_symbol();
    for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
        all += counts[symbol].boards;
        if (symbol >= SymbolBlock::escape) rare += counts[symbol].boards;
    }
    return rare * 20 < all ? 16 : (rare * 5 < all * 2 ? 15 : 14);
}

template <CellType Cell>
Table<Cell> read_table(const SectorStore& store, const SectorReader& reader,
                       const ValueMap& convert, MemoryPool& pool, const Kernel& kernel,
                       Threads threads) {
    const SectorHead& head = reader.head();
    if (store.manifest().distances && !head.distances) {
        throw damage(reader.path(), "it holds values only, and the database has distances");
    }
    const File file(reader.path());
    Table<Cell> table(pool, reader.index());
    const Unpacker<Cell> unpacker(kernel, palette_of<Cell>(head, convert));
    std::vector<BlockDecoder> decoders;
    decoders.reserve(threads.count);
    for (int thread = 0; thread < threads.count; ++thread) {
        decoders.emplace_back(store.rules().board, store.layout());
    }
    std::vector<SymbolBlock> decoded(threads.count, SymbolBlock(reader.values().size()));
    std::atomic<std::uint64_t> digest = 0;
    for_each_block(threads, 0, head.blocks(), [&](std::uint64_t block, int thread) {
        SymbolBlock& symbols = decoded[thread];
        reader.read_block(file, block, decoders[thread], symbols);
        const std::uint64_t start = head.first_position(block);
        digest += symbols.digest(start);
        unpacker.unpack(symbols, table.cells().subspan(start, symbols.size()));
    });
    if (digest != head.digest) throw damage(reader.path(), "its values fail their checksum");
    return table;
}

template <CellType Cell>
std::uint64_t digest_table(const Table<Cell>& table, const SectorHead& head, const Kernel& kernel,
                           Threads threads) {
    return pack_blocks(
        table, head, kernel, threads, head.summary.positions, [](const auto&...) {}, [](auto) {});
}

template <CellType Cell>
void write_table(SectorStore& store, Table<Cell>& table, const Kernel& kernel, Threads threads,
                 Packing packing, SlabCounts known) {
    if (!store.manifest().distances) {
        drop_distances(table, threads);
        known.clear();
    }
    const SectorHead head =
        head_for(store.manifest(), count_values(table, threads, known), packing);
    const auto writer = std::make_shared<SectorWriter>(store.folder(), head);
    if (head.derived) return writer->commit(digest_table(table, head, kernel, threads));

    std::vector<BlockEncoder> encoders;
    encoders.reserve(threads.count);
    for (int thread = 0; thread < threads.count; ++thread) encoders.emplace_back(packing.level);
    std::vector<Bytes> blocks(64 * blocks_a_task * threads.count);
    const std::uint64_t digest = pack_blocks(
        table, head, kernel, threads, blocks.size(),
        [&](std::uint64_t block, const SymbolBlock& symbols, int thread) {
            Bytes& coded = blocks[block % blocks.size()] = encoders[thread].encode(symbols);
            seal(coded, head.seed(block));
        },
        [&](std::size_t count) {
            std::vector<Bytes> batch(blocks.size());
            batch.swap(blocks);
            batch.resize(count);
            store.writer().submit(table.sector(),
                                  [writer, batch = std::move(batch)] { writer->append(batch); });
        });
    store.writer().submit(table.sector(), [writer, digest] { writer->commit(digest); });
}

#define MOULIN_INSTANTIATE_FILES(Cell)                                                        \
    template Table<Cell> read_table(const SectorStore&, const SectorReader&, const ValueMap&, \
                                    MemoryPool&, const Kernel&, Threads);                     \
    template std::uint64_t digest_table(const Table<Cell>&, const SectorHead&, const Kernel&, \
                                        Threads);                                             \
    template void write_table(SectorStore&, Table<Cell>&, const Kernel&, Threads, Packing,    \
                              SlabCounts);
MOULIN_INSTANTIATE_FILES(std::uint8_t)
MOULIN_INSTANTIATE_FILES(std::uint16_t)

}  // namespace moulin
