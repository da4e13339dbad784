#pragma once

#include <vector>

#include "records/record_reader.hpp"

// A record states its rules in our Rules tag, by a variant's name, or by Sanmill's options.

namespace moulin {

/// Sets the Rules tag, which gives every rule of play, and the Variant tag, which Sanmill reads.
void state_rules(Record& record, const Rules& rules);

/// Whether it is a Variant tag, or one such as Rules or GameType that holds a game's name.
[[nodiscard]] bool states_variant(const Tag& tag);

/// Holds what a game's tags, Sanmill's options and the game's captures state against the rules in
/// use, and sets `stated_rules`. Returns false if they differ: the game then has
/// no moves, and its fault names each rule that differs.
[[nodiscard]] bool check_stated_rules(const Rules& rules, const std::vector<Tag>& options,
                                      ReadGame& game);

}  // namespace moulin
