#include "game/json.hpp"

#include <fmt/format.h>

#include <set>

#include "game/error.hpp"
#include "game/text.hpp"

namespace moulin {

Json parse_json(std::string_view text, const JsonReading& reading) {
    using Event = Json::parse_event_t;
    std::vector<std::set<std::string>> keys(reading.max_depth);  // Of what is open at each depth.
    const auto check = [&](int depth, Event event, const Json& part) {
        if (event == Event::array_start || event == Event::object_start) {
            if (depth >= reading.max_depth) {
                throw InputError(fmt::format("the JSON is nested deeper than the limit of {}",
                                             reading.max_depth));
            }
            keys[depth].clear();
        } else if (event == Event::key && reading.strict_keys) {
            const auto [key, is_new] = keys[depth - 1].insert(part.get<std::string>());
            if (!is_new) throw InputError(in_quotes(*key) + " is given twice");
            if (keys[depth - 1].size() > max_json_keys) {
                throw InputError(fmt::format("a JSON object has over {} keys", max_json_keys));
            }
        }
        return false;  // Keeps nothing of what is read.
    };
    // A pass of its own, since the parser is slow to keep a long list if it has a callback.
    [[maybe_unused]] const Json discarded =
        Json::parse(text, check, /*allow_exceptions=*/false, /*ignore_comments=*/true);
    return Json::parse(text, nullptr, /*allow_exceptions=*/true, reading.allows_comments);
}

}  // namespace moulin
