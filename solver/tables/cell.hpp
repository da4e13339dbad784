#pragma once

#include <concepts>
#include <cstdint>
#include <limits>

#include "game/value.hpp"

namespace moulin {

/// A value as the solver holds it: a number that is greater the better it is for the mover, so
/// that choosing a move is taking a maximum. Zero, the maximum of no moves, is a loss at once.
template <class T>
concept CellType = std::same_as<T, std::uint8_t> || std::same_as<T, std::uint16_t>;

/// The narrow cell, and a position's state in a cycle.
using Byte = std::uint8_t;

template <CellType Cell>
struct Cells {
    static constexpr Cell top = std::numeric_limits<Cell>::max();
    static constexpr Cell draw = top / 2 + 1;
    static constexpr Cell invalid = top / 2;  ///< Equals no value that a move can have.
    static constexpr int max_distance = top / 2 - 1;

    [[nodiscard]] static constexpr Cell loss(int distance) { return static_cast<Cell>(distance); }
    [[nodiscard]] static constexpr Cell win(int distance) {
        return static_cast<Cell>(top - distance);
    }

    [[nodiscard]] static constexpr Cell of(Value value) {
        if (value.outcome == Outcome::draw) return draw;
        if (value.distance > max_distance) return invalid;
        return value.outcome == Outcome::win ? win(value.distance) : loss(value.distance);
    }
    [[nodiscard]] static constexpr Value value(Cell cell) {
        if (cell == draw) return {};
        return cell < draw ? Value{Outcome::loss, cell} : Value{Outcome::win, top - cell};
    }
};

/// What a table's distances count. To the end of the game a win takes an odd number of plies and a
/// loss an even one, so the winner's turns say as much, and twice as long a game fits a byte.
enum class Unit : std::uint8_t { plies, turns };

[[nodiscard]] constexpr Value from_plies(Unit unit, Value value) {
    return {value.outcome, unit == Unit::turns ? (value.distance + 1) / 2 : value.distance};
}
[[nodiscard]] constexpr Value to_plies(Unit unit, Value value) {
    const int last_ply = 2 * value.distance - (value.outcome == Outcome::win ? 1 : 0);
    return {value.outcome, unit == Unit::turns ? last_ply : value.distance};
}

template <CellType Cell>
[[nodiscard]] const std::uint8_t* bytes_of(const Cell* cells) {
    return reinterpret_cast<const std::uint8_t*>(cells);
}

}  // namespace moulin
