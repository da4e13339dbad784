#pragma once

#include "analysis/openings/opening_tree.hpp"

namespace moulin::api {

/// The object of docs/openings.md, on one line with no line end. A large tree's does not fit in
/// memory as JSON, so it is written in pieces. It lists the positions from `first_ply` on.
void write_openings_json(const OpeningTree& tree, int first_ply,
                         const std::function<void(std::string_view)>& write);

/// The same as one text, with every position.
[[nodiscard]] std::string openings_json(const OpeningTree& tree);

}  // namespace moulin::api
