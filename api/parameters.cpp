#include "api/parameters.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <set>

#include "api/json/json.hpp"
#include "game/error.hpp"
#include "game/text.hpp"

namespace moulin::api {
namespace {

constexpr std::size_t max_json_keys = 1100;

constexpr std::string_view game_name = "game";
constexpr int max_json_depth = 500;  // Four levels for each of a game's variations that may nest.

/// The limits are checked as the text is read, before a large body has cost much.
Json parse_object(std::string_view text) {
    std::size_t values = 0;
    std::size_t keys = 0;
    std::vector<std::set<std::string>> open_keys;  // Of each object or array that is still open.
    bool in_game = false;
    const auto check = [&](int depth, Json::parse_event_t event, const Json& parsed) {
        using Event = Json::parse_event_t;
        std::size_t siblings = 0;
        if (event == Event::key) {
            const auto& key = parsed.get_ref<const std::string&>();
            std::set<std::string>& seen = open_keys.at(depth - 1);
            // The parser would keep the last one in silence.
            if (!seen.insert(key).second) throw InputError(in_quotes(key) + " is given twice");
            siblings = seen.size();
            if (depth == 1) in_game = key == game_name;
            keys += in_game ? 0 : 1;
        }
        const bool opens = event == Event::object_start || event == Event::array_start;
        if (opens) {
            open_keys.resize(depth);
            open_keys.emplace_back();
        }
        values += event == Event::value && !in_game ? 1 : 0;
        if (values > Parameters::max_json_values || std::max(keys, siblings) > max_json_keys) {
            throw InputError(fmt::format("the body's JSON has over {} values or {} keys",
                                         Parameters::max_json_values, max_json_keys));
        }
        // With a callback the parser takes quadratic time to keep a long list of objects.
        return depth < 2 || !opens;
    };
    bool is_object = false;
    try {
        is_object = parse_json(text, {.max_depth = max_json_depth, .watch = check}).is_object();
    } catch (const Json::exception&) {
        is_object = false;
    }
    if (!is_object) throw InputError("the body is not a JSON object");
    return parse_json(text, {max_json_depth});
}

std::string member_text(const std::string& name, const Json& member) {
    if (!member.is_string()) {
        throw InputError(fmt::format("{} may hold only strings", in_quotes(name)));
    }
    return member.get<std::string>();
}

}  // namespace

Parameters::Parameters(const Query& query, std::string_view json,
                       const std::vector<std::string_view>& allowed) {
    const auto add = [&](const std::string& name, Value value) {
        if (std::find(allowed.begin(), allowed.end(), name) == allowed.end()) {
            throw InputError(
                fmt::format("unknown parameter {}; this route takes {}", in_quotes(name),
                            allowed.empty() ? "none" : fmt::to_string(fmt::join(allowed, ", "))));
        }
        if (value == Value(std::string())) return;
        if (!values_.emplace(name, std::move(value)).second) {
            throw InputError(fmt::format("'{}' is given twice", name));
        }
    };
    for (const auto& [name, value] : query) add(name, value);
    if (trim(json).empty()) return;

    Json object = parse_object(json);
    for (const auto& item : object.items()) {
        const std::string& name = item.key();
        Json& value = item.value();
        if (name == game_name && value.is_object()) {
            add(name, std::make_shared<const Json>(std::move(value)));
        } else if (value.is_array()) {
            List members;
            for (const Json& member : value) members.push_back(member_text(name, member));
            add(name, std::move(members));
        } else if (value.is_object()) {
            Pairs members;
            for (const auto& member : value.items()) {
                members.emplace_back(member.key(), member_text(name, member.value()));
            }
            add(name, std::move(members));
        } else if (!value.is_null()) {
            add(name, value.is_string() ? value.get<std::string>() : value.dump());
        }
    }
}

template <class T>
std::optional<T> Parameters::get(const std::string& name, std::string_view kind) const {
    const auto found = values_.find(name);
    if (found == values_.end()) return std::nullopt;
    if (const T* value = std::get_if<T>(&found->second)) return *value;
    throw InputError(fmt::format("'{}' must be {}", name, kind));
}

std::optional<std::string> Parameters::text(const std::string& name) const {
    return get<std::string>(name, "a string");
}

std::optional<std::uint64_t> Parameters::number(const std::string& name) const {
    const std::optional<std::string> digits = get<std::string>(name, "a whole number");
    if (!digits) return std::nullopt;
    std::uint64_t value = 0;
    const char* last = digits->data() + digits->size();
    const auto [end, error] = std::from_chars(digits->data(), last, value);
    if (end != last || error != std::errc()) {
        throw InputError(
            fmt::format("'{}' must be a whole number, not {}", name, in_quotes(*digits)));
    }
    return value;
}

std::size_t Parameters::count(const std::string& name, std::size_t usual, std::size_t most) const {
    const std::uint64_t value = number(name).value_or(usual);
    if (value > most) throw InputError(fmt::format("'{}' is at most {}", name, most));
    return static_cast<std::size_t>(value);
}

std::optional<int> Parameters::integer(const std::string& name) const {
    const std::optional<std::uint64_t> value = number(name);
    if (!value) return std::nullopt;
    return static_cast<int>(std::min<std::uint64_t>(*value, std::numeric_limits<int>::max()));
}

bool Parameters::flag(const std::string& name) const {
    const std::string word = to_lower(get<std::string>(name, "true or false").value_or("false"));
    if (word == "true" || word == "1") return true;
    if (word == "false" || word == "0") return false;
    throw InputError(fmt::format("'{}' must be true or false, not {}", name, in_quotes(word)));
}

std::optional<Parameters::List> Parameters::list(const std::string& name) const {
    return get<List>(name, "an array in a JSON body");
}

std::optional<Parameters::Pairs> Parameters::pairs(const std::string& name) const {
    return get<Pairs>(name, "an object in a JSON body");
}

const Json* Parameters::game() const {
    return get<Tree>(std::string(game_name), "an object in a JSON body").value_or(nullptr).get();
}

}  // namespace moulin::api
