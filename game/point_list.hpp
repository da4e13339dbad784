#pragma once

#include <bit>
#include <cassert>
#include <cstdint>

#include "game/point_set.hpp"

namespace moulin {

/// Up to twelve points in order, in one word.
class PointList {
    static constexpr int width = 5;
    static_assert(max_points < 1 << width);

public:
    static constexpr int capacity = 64 / width;

    class Iterator {
    public:
        constexpr explicit Iterator(std::uint64_t rest) : rest_(rest) {}
        constexpr Point operator*() const { return static_cast<Point>(rest_ % (1 << width) - 1); }
        constexpr Iterator& operator++() {
            rest_ >>= width;
            return *this;
        }
        friend constexpr bool operator==(Iterator, Iterator) = default;

    private:
        std::uint64_t rest_;
    };

    [[nodiscard]] constexpr bool empty() const { return digits_ == 0; }
    [[nodiscard]] constexpr int size() const {
        return (static_cast<int>(std::bit_width(digits_)) + width - 1) / width;
    }
    constexpr void push_back(Point point) {
        assert(size() < capacity);
        digits_ |= static_cast<std::uint64_t>(number(point) + 1) << width * size();
    }

    [[nodiscard]] constexpr Iterator begin() const { return Iterator(digits_); }
    [[nodiscard]] static constexpr Iterator end() { return Iterator(0); }

private:
    std::uint64_t digits_ = 0;  // Each is a point's number and one, so that zero ends the list.
};

}  // namespace moulin
