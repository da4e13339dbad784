#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace moulin::tools {

/// A number, or what stands in a table where there is none.
[[nodiscard]] inline std::string cell(std::optional<int> number, std::string_view none = "") {
    return number ? std::to_string(*number) : std::string(none);
}

/// Such as "18.81%", or "-" if the whole is nothing.
[[nodiscard]] std::string percent_text(std::uint64_t part, std::uint64_t whole);

/// In columns of a terminal, which fmt reckons when it pads.
[[nodiscard]] std::size_t width_of(const std::string& text);

/// Someone's text as one cell, which no spreadsheet takes for a formula.
[[nodiscard]] std::string csv_text(std::string_view text);
[[nodiscard]] std::string tsv_text(std::string_view text);

}  // namespace moulin::tools
