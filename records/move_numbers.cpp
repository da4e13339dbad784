#include "records/move_numbers.hpp"

#include <algorithm>

#include "game/notation/move_scanner.hpp"

namespace moulin {

MoveNumbers::MoveNumbers(std::optional<Color> first) {
    const std::optional<int> number = first ? std::optional(1) : std::nullopt;
    for (const bool counts_captures : {false, true}) {
        ways_.push_back({counts_captures, 1, 0, number});
        if (first != Color::black) ways_.push_back({counts_captures, 2, 0, number});
        if (first != Color::white) ways_.push_back({counts_captures, 2, 1, number});
    }
}

int MoveNumbers::count(const Way& way, std::size_t ply) const {
    return static_cast<int>(ply) + way.skipped + (way.counts_captures ? captures_ : 0);
}

bool MoveNumbers::fits(const Way& way, std::string_view number, std::size_t ply) const {
    if (!way.first) return true;
    if (number.empty()) return way.plies_per_number == 2;
    const int written = leading_number(number);
    const bool is_second = ply > 0 && count(way, ply) % way.plies_per_number == 1;
    return written - count(way, ply) / way.plies_per_number == *way.first &&
           (!is_second || is_blacks_number(number) || written == last_number_);
}

bool MoveNumbers::fits(std::string_view number, std::size_t ply) const {
    return std::ranges::any_of(ways_, [&](const Way& way) { return fits(way, number, ply); });
}

bool MoveNumbers::accept(std::string_view number, std::size_t ply) {
    // A number without a dot may be anything, unless the game's first row is numbered so.
    constexpr int least_year = 1000;
    const bool has_dot = number.find('.') != std::string_view::npos || is_blacks_number(number);
    if (ply == 0)
        numbers_rows_ = !has_dot && !number.empty() && leading_number(number) < least_year;
    if (!has_dot && !numbers_rows_) number = "";
    std::erase_if(ways_, [&](const Way& way) { return !fits(way, number, ply); });
    if (!number.empty()) {
        last_number_ = leading_number(number);
        for (Way& way : ways_) way.first = last_number_ - count(way, ply) / way.plies_per_number;
    }
    return !ways_.empty();
}

}  // namespace moulin
