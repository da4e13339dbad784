#include "solver/sweep/ban/outcome_tables.hpp"

#include <algorithm>

namespace moulin {

bool OutcomeTables::touch(Kind kind, Sector sector) {
    const auto is_it = [&](const Entry& entry) { return entry.index_.sector() == sector; };
    const auto found = std::ranges::find_if(latest_first_, is_it);
    if (found == latest_first_.end()) return false;
    latest_first_.splice(latest_first_.begin(), latest_first_, found);
    return found->has(kind);
}

void OutcomeTables::keep(Kind kind, const Table<std::uint8_t>& table, const Kernel& kernel,
                         Threads threads) {
    const Sector sector = table.sector();
    if (!keeps_any() || touch(kind, sector)) return;
    const Entry*& listed = by_counts_[sector.mover][sector.opponent];
    if (listed == nullptr) listed = &latest_first_.emplace_front(table.index());
    Entry& entry = latest_first_.front();

    const std::span<const std::uint8_t> cells = table.cells();
    const std::uint64_t bytes = (cells.size() + 3) / 4;
    entry.bytes_ += bytes;
    for (bytes_ += bytes; bytes_ > budget_ && latest_first_.size() > 1; latest_first_.pop_back()) {
        const Sector oldest = latest_first_.back().index_.sector();
        by_counts_[oldest.mover][oldest.opponent] = nullptr;
        bytes_ -= latest_first_.back().bytes_;
    }
    pool_.free_idle();
    entry.memory_[static_cast<int>(kind)] = pool_.acquire(bytes, 1);

    using C = Cells<std::uint8_t>;
    constexpr std::size_t piece = 1 << 20;
    threads.run((cells.size() + piece - 1) / piece, [&](std::size_t number, int /*thread*/) {
        const std::size_t first = number * piece;
        kernel.pack_codes({C::loss(1), C::draw, C::win(1)}, &cells[first],
                          std::min(piece, cells.size() - first), entry.codes(kind) + first / 4);
    });
}

}  // namespace moulin
