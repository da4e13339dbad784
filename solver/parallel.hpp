#pragma once

#include <cstddef>
#include <functional>

namespace moulin {

/// Calls task(item, thread) for each item below `count`, handing them out in order as threads come
/// free. If tasks throw, later items are dropped and the earliest item's exception is rethrown.
void parallel_for(int threads, std::size_t count,
                  const std::function<void(std::size_t item, int thread)>& task);

}  // namespace moulin
