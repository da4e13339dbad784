#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/rules.hpp"

// Sanmill states its rules as options, both in UCI and in the head of some records.

namespace moulin {

/// One of Sanmill's rule options, with the value that matches a game's rules.
struct RuleSetting {
    enum class Type : std::uint8_t { check, spin };

    std::string_view name;
    Type type;
    std::optional<int> value;  ///< The one that states the rules; none if no value can.
    /// Other values that come to the same, if there are any.
    std::function<bool(int)> also{};
    std::string_view rule{};  ///< What the option governs, in our words.

    /// `value` as UCI writes it; there must be one.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] bool agrees_with(std::string_view given) const;
};

/// All of Sanmill's options: those of our rules, and those of rules that we lack, switched off.
[[nodiscard]] std::vector<RuleSetting> rule_settings(const Rules& rules);

/// An option's name in a form for comparing: Sanmill ignores its case and blanks.
[[nodiscard]] std::string option_key(std::string_view name);

}  // namespace moulin
