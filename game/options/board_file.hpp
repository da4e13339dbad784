#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "game/options/rule_table.hpp"

// The implementation behind `parse_rules` in the public game/rules_json.hpp.

namespace moulin {

struct BoardFile {
    Rules rules;       ///< With the default for each rule that the file leaves out.
    GivenRules given;  ///< Those that it states.
};

/// Throws InputError, which names what is wrong. For a board that is too large, that tells its size
/// under the `options` that were to follow, and with only the endgames of up to `endgame_stones`.
[[nodiscard]] BoardFile parse_board_file(std::string_view text, const GivenRules& options = {},
                                         std::optional<int> endgame_stones = std::nullopt);

/// What `to_json` gives. With `every_rule` it also states the rules that a file may leave out.
[[nodiscard]] std::string board_file_text(const Rules& rules, bool every_rule);

}  // namespace moulin
