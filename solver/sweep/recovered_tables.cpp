#include "solver/sweep/recovered_tables.hpp"

#include <algorithm>
#include <utility>

#include "game/error.hpp"
#include "solver/tables/packing.hpp"
#include "solver/tables/value_counts.hpp"

namespace moulin {
namespace {

constexpr std::size_t recovered_block = 1 << 20;

template <class Cell>
std::span<Cell> cells_of_block(std::span<Cell> cells, std::size_t block) {
    cells = cells.subspan(block * recovered_block);
    return cells.first(std::min(cells.size(), recovered_block));
}

}  // namespace

template <CellType Cell>
void RecoveredTables::keep(const Table<Cell>& table, const Kernel& kernel, Threads threads) {
    // An endgame is last in any chain, so one sweep recomputes it and it is not worth keeping.
    const Sector sector = table.sector();
    if (budget_ == 0 || sector.hand_mover + sector.hand_opponent == 0) return;
    if (std::ranges::count(oldest_first_, sector, &Entry::sector) > 0) return;

    // The values are the table's own, since a proof must not take the file's word for them.
    SectorHead head;
    head.summary = count_values(table, threads);
    Entry entry{sector, head.values(), {}};
    std::vector<Cell> palette;
    palette.reserve(entry.values.size());
    for (const Value value : entry.values) palette.push_back(Cells<Cell>::of(value));
    std::vector<Packer<Cell>> packers(threads.count, {kernel, palette});
    entry.blocks.resize((table.cells().size() + recovered_block - 1) / recovered_block);
    threads.run(entry.blocks.size(), [&](std::size_t block, int thread) {
        entry.blocks[block] = BlockEncoder(min_level).encode(
            packers[thread].pack(cells_of_block(table.cells(), block)));
    });

    for (const Bytes& block : entry.blocks) entry.bytes += block.size();
    bytes_ += entry.bytes;
    oldest_first_.push_back(std::move(entry));
    for (; bytes_ > budget_; oldest_first_.pop_front()) bytes_ -= oldest_first_.front().bytes;
}

template <CellType Cell>
std::optional<Table<Cell>> RecoveredTables::find(const SectorStore& store, Sector sector,
                                                 const ValueMap& convert, MemoryPool& pool,
                                                 const Kernel& kernel, Threads threads) const {
    const auto entry = std::ranges::find(oldest_first_, sector, &Entry::sector);
    if (entry == oldest_first_.end()) return std::nullopt;
    std::vector<Cell> palette;
    for (const Value value : entry->values) palette.push_back(Cells<Cell>::of(convert(value)));
    const Unpacker<Cell> unpacker(kernel, palette);
    Table<Cell> table(pool, store.index(sector));
    threads.run(entry->blocks.size(), [&](std::size_t block, int /*thread*/) {
        const std::span<Cell> cells = cells_of_block(table.cells(), block);
        SymbolBlock symbols(palette.size());
        BlockDecoder decoder(store.rules().board, store.layout());
        if (!decoder.decode(entry->blocks[block], cells.size(), symbols)) {
            throw Error("the table of " + to_string(sector) + " does not read back from memory");
        }
        unpacker.unpack(symbols, cells);
    });
    return table;
}

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses.
#define MOULIN_INSTANTIATE_RECOVERED(Cell)                                           \
    template void RecoveredTables::keep(const Table<Cell>&, const Kernel&, Threads); \
    template std::optional<Table<Cell>> RecoveredTables::find(                       \
        const SectorStore&, Sector, const ValueMap&, MemoryPool&, const Kernel&, Threads) const;
// NOLINTEND(bugprone-macro-parentheses)
MOULIN_INSTANTIATE_RECOVERED(std::uint8_t)
MOULIN_INSTANTIATE_RECOVERED(std::uint16_t)

}  // namespace moulin
