#pragma once

#include <cstddef>
#include <functional>

#include "analysis/openings/opening_tree.hpp"
#include "records/record.hpp"

namespace moulin {

/// As many as fit, with their comments, within the reader's limit on one record.
inline constexpr std::size_t max_positions_in_record = 30'000;

/// Hands over the tree as a record with variations, marks and a comment on each position. A tree of
/// more than `max_positions` is split by its first moves into several records.
void for_each_record(const OpeningTree& tree, const std::function<void(const Record&)>& take,
                     std::size_t max_positions = max_positions_in_record);

}  // namespace moulin
