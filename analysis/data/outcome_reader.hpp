#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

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
          reader_(database.folder(), fingerprint(database.rules()), index),
          file_(reader_.path()),
          decoder_(database.rules().board, index.layout()),
          symbols_(reader_.values().size()) {
        std::vector<Value> values = reader_.values();
        values.resize(4);
        for (unsigned codes = 0; codes < by_codes_.size(); ++codes) {
            for (unsigned i = 0; i < 4; ++i)
                by_codes_[codes][i] = values[codes >> 2 * i & 3].outcome;
        }
    }

    [[nodiscard]] const SectorHead& head() const { return reader_.head(); }

    /// `first` must begin a block, and `count` must end one.
    std::span<const Outcome> read(std::uint64_t first, std::size_t count) {
        outcomes_.resize(count + 3);
        // Where the first mill wins, the files do not hold the values of finished games.
        if (head().derived || database_.rules().first_mill_wins) {
            look_up(first, count);
        } else {
            for (std::size_t done = 0; done < count; done += symbols_.size()) {
                decode((first + done) >> head().block_shift, &outcomes_[done]);
            }
        }
        return std::span(outcomes_).first(count);
    }

private:
    void decode(std::uint64_t block, Outcome* outcomes) {
        reader_.read_block(file_, block, decoder_, symbols_);
        Outcome* next = outcomes;
        for (const std::uint8_t codes : symbols_.codes()) {
            std::memcpy(std::exchange(next, next + 4), by_codes_[codes].data(), 4);
        }
        symbols_.for_each_rare([&](std::size_t place, Symbol symbol) {
            outcomes[place] = reader_.values().at(symbol).outcome;
        });
    }

    void look_up(std::uint64_t first, std::size_t count) {
        if (first == 0) {
            database_ = database_.with_sectors_in_memory({&head().summary.sector, 1}, memory_)
                            .value_or(database_);
        }
        std::vector<Position> positions(count);
        for (Position& position : positions) position = reader_.index().position(first++);
        std::ranges::transform(database_.lookup(positions), outcomes_.begin(), &Value::outcome);
    }

    Database database_;
    std::uint64_t memory_;
    SectorReader reader_;
    File file_;
    BlockDecoder decoder_;
    SymbolBlock symbols_;
    std::array<std::array<Outcome, 4>, 256> by_codes_{};  // For each byte of four codes.
    std::vector<Outcome> outcomes_;
};

}  // namespace moulin
