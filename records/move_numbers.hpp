#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "game/notation/move_scanner.hpp"

namespace moulin {

/// Checks the numbers of a game's moves. Without that, a ply that was left out would give every
/// later stone to the wrong side, often legally.
///
/// People number each ply or each pair, and some count a capture as a ply if it is a word of its
/// own. All numbers of a game must fit one of these ways.
class MoveNumbers {
public:
    /// `first` begins on the empty board, at move 1. With none, the numbers may begin anywhere.
    explicit MoveNumbers(std::optional<Color> first) {
        const std::optional<int> number = first ? std::optional(1) : std::nullopt;
        for (const bool counts_captures : {false, true}) {
            ways_.push_back({counts_captures, 1, 0, number});
            if (first != Color::black) ways_.push_back({counts_captures, 2, 0, number});
            if (first != Color::white) ways_.push_back({counts_captures, 2, 1, number});
        }
    }

    /// Whether the ply, counted from 0, may have that number. It is empty if none was written.
    [[nodiscard]] bool fits(std::string_view number, std::size_t ply) const {
        return std::ranges::any_of(ways_, [&](const Way& way) { return fits(way, number, ply); });
    }

    /// The same for the next ply of the game itself, which rules out the ways that do not fit.
    [[nodiscard]] bool accept(std::string_view number, std::size_t ply) {
        // A number without a dot may be anything, unless the game's first row is numbered so.
        constexpr int least_year = 1000;
        const bool has_dot = holds_any(number, {"."}) || is_blacks_number(number);
        if (ply == 0)
            numbers_rows_ = !has_dot && !number.empty() && leading_number(number) < least_year;
        if (!has_dot && !numbers_rows_) number = "";
        std::erase_if(ways_, [&](const Way& way) { return !fits(way, number, ply); });
        if (!number.empty()) {
            last_number_ = leading_number(number);
            for (Way& way : ways_)
                way.first = last_number_ - count(way, ply) / way.plies_per_number;
        }
        return !ways_.empty();
    }

    void count_separate_capture() { ++captures_; }

private:
    struct Way {
        bool counts_captures;
        int plies_per_number;
        int skipped;               ///< 1 if the first ply is the second of its pair.
        std::optional<int> first;  ///< The number of the first ply, once it is known.
    };

    [[nodiscard]] int count(const Way& way, std::size_t ply) const {
        return static_cast<int>(ply) + way.skipped + (way.counts_captures ? captures_ : 0);
    }

    [[nodiscard]] bool fits(const Way& way, std::string_view number, std::size_t ply) const {
        if (!way.first) return true;
        if (number.empty()) return way.plies_per_number == 2;
        const int written = leading_number(number);
        const bool is_second = ply > 0 && count(way, ply) % way.plies_per_number == 1;
        return written - count(way, ply) / way.plies_per_number == *way.first &&
               (!is_second || is_blacks_number(number) || written == last_number_);
    }

    std::vector<Way> ways_;
    int captures_ = 0;
    int last_number_ = 0;
    bool numbers_rows_ = false;
};

}  // namespace moulin
