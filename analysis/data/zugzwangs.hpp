#pragma once

#include "analysis/data/sampling.hpp"

namespace moulin {

struct ZugzwangKind {
    std::string_view name;     ///< For programs.
    std::string_view heading;  ///< For people.
    Outcome by_moving;         ///< For the side to move,
    Outcome by_passing;        ///< and for the same side if the other had to move.
    std::uint64_t count = 0;
};

/// A position whose side to move would rather pass.
struct Zugzwang {
    std::string_view kind;  ///< Its name.
    Position position;      ///< With White to move.
    Evaluation to_move;
    Evaluation other_to_move;  ///< For Black, if it were Black's turn.
};

/// Counts a sector's zugzwangs, each symmetry class once, and hands the first `listed` of each kind
/// to `take`. Throws InputError if the counts of stones cannot arise with the other side to move.
/// It holds no more than `memory` bytes, and is slower with too few.
std::vector<ZugzwangKind> find_zugzwangs(const Database& source, Sector sector,
                                         std::uint64_t listed,
                                         const std::function<void(const Zugzwang&)>& take,
                                         std::uint64_t memory = default_sector_memory);

}  // namespace moulin
