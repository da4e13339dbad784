#pragma once

#include <array>
#include <cassert>
#include <cstdint>

#include "game/point_set.hpp"

namespace moulin {

/// A few points in order, held without allocating.
class PointList {
public:
    static constexpr int capacity = 13;

    [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
    [[nodiscard]] constexpr int size() const { return size_; }
    constexpr void push_back(Point point) {
        assert(size_ < capacity);
        points_[size_++] = point;
    }

    [[nodiscard]] constexpr const Point* begin() const { return points_.data(); }
    [[nodiscard]] constexpr const Point* end() const { return points_.data() + size_; }

private:
    std::array<Point, capacity> points_{};
    std::uint8_t size_ = 0;
};

}  // namespace moulin
