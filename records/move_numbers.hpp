#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "game/position.hpp"

namespace moulin {

/// Checks the numbers of a game's moves. Without that, a ply that was left out would give every
/// later stone to the wrong side, often legally.
///
/// People number each ply or each pair, and some count a capture as a ply if it is a word of its
/// own. All numbers of a game must fit one of these ways.
class MoveNumbers {
public:
    /// `first` begins on the empty board, at move 1. With none, the numbers may begin anywhere.
    explicit MoveNumbers(std::optional<Color> first);

    /// Whether the ply, counted from 0, may have that number. It is empty if none was written.
    [[nodiscard]] bool fits(std::string_view number, std::size_t ply) const;
    /// The same for the next ply of the game itself, which rules out the ways that do not fit.
    [[nodiscard]] bool accept(std::string_view number, std::size_t ply);
    void count_separate_capture() { ++captures_; }

private:
    struct Way {
        bool counts_captures;
        int plies_per_number;
        int skipped;               ///< 1 if the first ply is the second of its pair.
        std::optional<int> first;  ///< The number of the first ply, once it is known.
    };

    [[nodiscard]] int count(const Way& way, std::size_t ply) const;
    [[nodiscard]] bool fits(const Way& way, std::string_view number, std::size_t ply) const;

    std::vector<Way> ways_;
    int captures_ = 0;
    int last_number_ = 0;
    bool numbers_rows_ = false;
};

}  // namespace moulin
