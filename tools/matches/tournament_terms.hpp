#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "api/json/json.hpp"
#include "play/pairing.hpp"
#include "records/opening_book.hpp"
#include "tools/matches/entrant.hpp"

namespace moulin::tools {

/// The settings that must not change when a tournament is resumed. The number of rounds may.
struct TournamentTerms {
    Rules rules;
    Position start;
    std::vector<Entrant> entrants;
    std::optional<Duration> move_time;
    Duration engine_time;
    std::optional<std::uint64_t> seed;    ///< If none, the folder's seed is used, or a new one.
    std::vector<OpeningLine> openings{};  ///< If there are any, `start` does not count.

    /// The start position and opening moves of that game.
    [[nodiscard]] OpeningLine line(Pairing pairing) const {
        return openings.empty() ? OpeningLine{start} : openings.at(pairing.opening);
    }
};

/// What tournament.json holds. The terms must have a seed.
[[nodiscard]] api::Json terms_json(const TournamentTerms& terms);

}  // namespace moulin::tools
