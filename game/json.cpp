#include "game/json.hpp"

#include <fmt/format.h>

#include "game/error.hpp"

namespace moulin {
namespace {

/// A pass of its own, since the parser is slow to keep a long list if it has a callback.
void require_shallow_json(std::string_view text, int limit) {
    using Event = Json::parse_event_t;
    const auto check = [limit](int depth, Event event, const Json& /*value*/) {
        if (depth >= limit && (event == Event::array_start || event == Event::object_start)) {
            throw InputError(fmt::format("the JSON is nested deeper than the limit of {}", limit));
        }
        return false;  // Keeps nothing of what is read.
    };
    [[maybe_unused]] const Json discarded =
        Json::parse(text, check, /*allow_exceptions=*/false, /*ignore_comments=*/true);
}

}  // namespace

Json parse_json(std::string_view text, const JsonReading& reading) {
    require_shallow_json(text, reading.max_depth);
    return Json::parse(text, reading.watch, /*allow_exceptions=*/true, reading.allows_comments);
}

}  // namespace moulin
