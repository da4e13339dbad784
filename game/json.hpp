#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

namespace moulin {

/// Keeps its keys in the order in which they were added, which is the order of the manual.
using Json = nlohmann::ordered_json;

/// Reading an object takes time that grows with the square of its keys.
inline constexpr std::size_t max_json_keys = 1100;

struct JsonReading {
    /// Copying, comparing or printing a value recurses, and a deep one would overflow the stack.
    int max_depth = 16;
    bool allows_comments = false;
    /// Refuses over `max_json_keys`, and a repeated key, of which the parser would keep the last.
    bool strict_keys = false;
};

/// Throws InputError for text past those limits, and Json::exception for text that is not JSON.
///
/// Use it instead of Json::parse, which has no limit of depth, and whose parser takes seconds to
/// compile in each unit that calls it.
[[nodiscard]] Json parse_json(std::string_view text, const JsonReading& reading = {});

}  // namespace moulin
