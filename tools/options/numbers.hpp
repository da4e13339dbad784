#pragma once

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <limits>
#include <type_traits>

#include "game/error.hpp"
#include "game/text.hpp"

namespace moulin::tools {

/// The number, if the text is nothing but one in decimal that fits, with any blanks around it.
/// The C library and CLI11 would also read `010` as eight, and take `0x10` and `nan`.
template <class T>
[[nodiscard]] std::optional<T> parse_decimal(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    if (text.empty() || text.starts_with('+')) return std::nullopt;
    if constexpr (std::is_integral_v<T>) {
        return to_int<T>(text);
    } else {
        // Apple's library has no `from_chars` for fractions.
        if (text.find_first_not_of("0123456789.eE+-") < text.size()) return std::nullopt;
        const std::string terminated(text);
        char* end = nullptr;
        const T number = std::strtod(terminated.c_str(), &end);
        return *end == '\0' && std::isfinite(number) ? std::optional(number) : std::nullopt;
    }
}

/// The same for the value of the option of that name. Throws InputError.
template <class T>
[[nodiscard]] T require_decimal(std::string_view name, std::string_view text) {
    if (const std::optional<T> number = parse_decimal<T>(text)) return *number;
    const std::string whole = fmt::format("a whole number, {}at most {},",
                                          std::is_unsigned_v<T> ? "not negative and " : "",
                                          std::numeric_limits<T>::max());
    throw InputError(fmt::format("{} takes {} in decimal digits, not {}", name,
                                 std::is_integral_v<T> ? whole : "a number", in_quotes(text)));
}

}  // namespace moulin::tools
