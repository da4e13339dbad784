#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "game/json.hpp"

namespace moulin::api {

using moulin::Json;

template <class T>
[[nodiscard]] Json or_null(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

/// An array with `to_item` of each of these.
template <class Range, class ToItem>
[[nodiscard]] Json array_of(const Range& range, const ToItem& to_item) {
    Json items = Json::array();
    for (const auto& each : range) items.push_back(to_item(each));
    return items;
}

[[nodiscard]] inline Json text_or_null(std::string_view text) {
    return text.empty() ? Json() : Json(text);
}

/// On one line and in ASCII, for an object with a user's text or a path, which need not be UTF-8.
[[nodiscard]] inline std::string to_line(const Json& object) {
    return object.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
}

}  // namespace moulin::api
