#pragma once

#include <bit>
#include <cstdint>

#include "game/limits.hpp"

namespace moulin {

/// A point of a board, numbered in reading order.
enum class Point : std::uint8_t {};

[[nodiscard]] constexpr int number(Point point) {
    return static_cast<int>(point);
}

/// A set of points; bit i stands for the point numbered i.
class PointSet {
public:
    class Iterator {
    public:
        constexpr explicit Iterator(std::uint32_t rest) : rest_(rest) {}
        constexpr Point operator*() const { return static_cast<Point>(std::countr_zero(rest_)); }
        constexpr Iterator& operator++() {
            rest_ &= rest_ - 1;
            return *this;
        }
        friend constexpr bool operator==(Iterator, Iterator) = default;

    private:
        std::uint32_t rest_;
    };

    constexpr PointSet() = default;
    constexpr explicit PointSet(std::uint32_t bits) : bits_(bits) {}
    constexpr explicit PointSet(Point point) : bits_(1U << number(point)) {}

    /// The points numbered 0 to count - 1.
    [[nodiscard]] static constexpr PointSet first(int count) { return PointSet((1U << count) - 1); }

    [[nodiscard]] constexpr std::uint32_t bits() const { return bits_; }
    [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
    [[nodiscard]] constexpr int size() const {
        // Spelt out, since std::popcount is a library call in a build for any x86-64.
        std::uint32_t sums = bits_ - (bits_ >> 1 & 0x55555555U);
        sums = (sums & 0x33333333U) + (sums >> 2 & 0x33333333U);
        return static_cast<int>(((sums + (sums >> 4)) & 0x0F0F0F0FU) * 0x01010101U >> 24);
    }
    [[nodiscard]] constexpr bool contains(Point point) const {
        return (bits_ >> number(point) & 1U) != 0;
    }
    [[nodiscard]] constexpr bool contains(PointSet other) const {
        return (bits_ & other.bits_) == other.bits_;
    }
    [[nodiscard]] constexpr PointSet with(Point point) const { return *this | PointSet(point); }
    [[nodiscard]] constexpr PointSet without(Point point) const { return *this - PointSet(point); }

    [[nodiscard]] constexpr Iterator begin() const { return Iterator(bits_); }
    [[nodiscard]] static constexpr Iterator end() { return Iterator(0); }

    friend constexpr PointSet operator|(PointSet a, PointSet b) {
        return PointSet(a.bits_ | b.bits_);
    }
    friend constexpr PointSet operator&(PointSet a, PointSet b) {
        return PointSet(a.bits_ & b.bits_);
    }
    friend constexpr PointSet operator-(PointSet a, PointSet b) {
        return PointSet(a.bits_ & ~b.bits_);
    }
    constexpr PointSet& operator|=(PointSet other) { return *this = *this | other; }
    friend constexpr bool operator==(PointSet, PointSet) = default;

private:
    std::uint32_t bits_ = 0;
};

}  // namespace moulin
