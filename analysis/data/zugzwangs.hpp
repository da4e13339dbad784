#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

#include "analysis/data/sampling.hpp"
#include "analysis/evaluation.hpp"

namespace moulin {

/// A position whose side to move would rather pass.
struct Zugzwang {
    enum class Kind : std::uint8_t {
        mutual,      ///< Whichever side moves loses.
        costs_draw,  ///< It loses, and would draw if the other side had to move.
        costs_win,   ///< It draws, and would win if the other side had to move.
    };

    Kind kind;
    Position position;  ///< With White to move.
    Evaluation to_move;
    Evaluation other_to_move;  ///< For Black, if it were Black's turn.
};

inline constexpr std::array all_zugzwang_kinds{Zugzwang::Kind::mutual, Zugzwang::Kind::costs_draw,
                                               Zugzwang::Kind::costs_win};

/// For programs: the enumerator's name.
[[nodiscard]] std::string_view to_string(Zugzwang::Kind kind);

struct ZugzwangCounts {
    std::array<std::uint64_t, all_zugzwang_kinds.size()> by_kind{};

    [[nodiscard]] std::uint64_t of(Zugzwang::Kind kind) const {
        return by_kind[static_cast<std::size_t>(kind)];
    }
};

/// Counts a sector's zugzwangs, each symmetry class once, and hands the first `listed` of each kind
/// to `take`. Throws InputError if the counts of stones cannot arise with the other side to move.
/// It holds no more than `memory` bytes, and is slower with too few.
ZugzwangCounts find_zugzwangs(const Database& source, Sector sector, std::uint64_t listed,
                              const std::function<void(const Zugzwang&)>& take,
                              std::uint64_t memory = default_sector_memory);

}  // namespace moulin
