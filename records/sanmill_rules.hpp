#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/options/sanmill_options.hpp"
#include "records/record.hpp"

// The rules that Sanmill's records state, by the values of its options or by a variant's name.

namespace moulin {

/// Every value that is given to an option for a rule, under the name that the option has today.
using SanmillOptions = std::map<std::string_view, std::vector<std::string>>;

/// Those that the tags give, by today's names or else by earlier ones.
[[nodiscard]] SanmillOptions sanmill_options_in(const std::vector<Tag>& tags);

/// Whether Sanmill has an option of this name for a rule, or had one.
[[nodiscard]] bool is_rule_option(std::string_view name);

/// Whether the options have a turn take a stone for each mill.
[[nodiscard]] bool sets_multiple_captures(const SanmillOptions& options);

/// The options of the game that Sanmill calls so, unless it is just our variant of that title.
/// Its app and its engine each have a Morabaraba, and only the engine's takes several stones.
[[nodiscard]] std::optional<SanmillOptions> sanmill_variant(std::string_view title,
                                                            bool takes_several = false);

/// The title of such a game, if it has these rules.
[[nodiscard]] std::optional<std::string_view> sanmill_title(const Rules& rules);

/// The options that contradict the settings, in words: "stones (PiecesCount is 12, not 9)".
[[nodiscard]] std::vector<std::string> sanmill_differences(const std::vector<RuleSetting>& settings,
                                                           const SanmillOptions& options);

/// Rules that agree with the options, and else with `nearest`; none if we have no such rules.
[[nodiscard]] std::optional<Rules> rules_of_sanmill_options(const Rules& nearest,
                                                            const SanmillOptions& options);

}  // namespace moulin
