#pragma once

#include <algorithm>
#include <cstring>

#include "analysis/data/sampling.hpp"
#include "db/format/manifest.hpp"
#include "db/format/sector_reader.hpp"

namespace moulin {

/// Reads the outcomes of one sector in the order of its index.
class OutcomeReader {
public:
    /// A derived sector is computed whole if that fits in `memory`, which is far quicker.
    OutcomeReader(const Database& database, const SectorIndex& index,
                  std::uint64_t memory = default_sector_memory)
        : database_(database),
          memory_(memory),
          reader_(FolderStorage(database.folder()), fingerprint(database.rules()), index),
          decoder_(database.rules().board, index.layout()) {
        std::vector<Value> values = reader_.values();
        values.resize(4);
        for (unsigned codes = 0; codes < by_codes_.size(); ++codes) {
            for (unsigned i = 0; i < 4; ++i)
                by_codes_[codes][i] = values[codes >> 2 * i & 3].outcome;
        }
    }

    [[nodiscard]] const SectorHead& head() const { return reader_.head(); }

    /// The outcomes of the next row, until the next call.
    std::span<const Outcome> next(const Row& row) {
        if (given_ + row.width > outcomes_.size()) read_block();
        return std::span(outcomes_).subspan(std::exchange(given_, given_ + row.width), row.width);
    }

private:
    /// Drops the outcomes that were given, and appends a block, which is wider than any row.
    void read_block() {
        outcomes_.erase(outcomes_.begin(), outcomes_.begin() + std::exchange(given_, 0));
        const std::uint64_t first = blocks_read_++ << head().block_shift;
        const std::uint64_t end =
            std::min(blocks_read_ << head().block_shift, reader_.index().size());
        // Where the first mill wins, the files do not hold the values of finished games.
        if (head().derived || database_.rules().first_mill_wins) return look_up(first, end);

        reader_.read_block(file_, blocks_read_ - 1, decoder_, symbols_);
        const std::size_t kept = outcomes_.size();
        outcomes_.resize(kept + 4 * symbols_.codes().size());
        Outcome* next = &outcomes_[kept];
        for (const std::uint8_t codes : symbols_.codes()) {
            std::memcpy(std::exchange(next, next + 4), by_codes_[codes].data(), 4);
        }
        symbols_.for_each_rare([&](std::size_t place, Symbol symbol) {
            outcomes_[kept + place] = reader_.values().at(symbol).outcome;
        });
    }

    void look_up(std::uint64_t first, std::uint64_t end) {
        if (first == 0) {
            database_ = database_.with_sectors_in_memory({&head().summary.sector, 1}, memory_)
                            .value_or(database_);
        }
        std::vector<Position> positions(end - first);
        for (Position& position : positions) position = reader_.index().position(first++);
        for (const Value value : database_.lookup(positions)) outcomes_.push_back(value.outcome);
    }

    Database database_;
    std::uint64_t memory_;
    SectorReader reader_;
    File file_{reader_.path()};
    BlockDecoder decoder_;
    SymbolBlock symbols_ = SymbolBlock(reader_.values().size());
    std::array<std::array<Outcome, 4>, 256> by_codes_{};  // For each byte of four codes.
    std::uint64_t blocks_read_ = 0;
    std::vector<Outcome> outcomes_;
    std::uint32_t given_ = 0;  // How many of those `next` has returned.
};

}  // namespace moulin
