#pragma once

#include <cstddef>
#include <string>

#include "records/record.hpp"

// `to_string` of records/record.hpp writes a whole record.

namespace moulin {

/// A variation on that ply of the record, in round brackets and on one line.
[[nodiscard]] std::string variation_text(const Board& board, const Record& record,
                                         const MoveSequence& variation, std::size_t ply);

}  // namespace moulin
