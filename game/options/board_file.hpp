#pragma once

#include <string>
#include <string_view>

#include "game/options/given_rules.hpp"

// The implementation behind `parse_rules` and `to_json` in the public game/rules_json.hpp.

namespace moulin {

struct BoardFile {
    Rules rules;       ///< With the default for each rule that the file leaves out.
    GivenRules given;  ///< Those that it states.
};

/// Throws InputError, which names what is wrong.
[[nodiscard]] BoardFile parse_board_file(std::string_view text);

/// The board and the written rules of `table`, as JSON.
[[nodiscard]] std::string write_board_file(const Rules& rules, RuleTable table);

}  // namespace moulin
