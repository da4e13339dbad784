#include "api/parameters.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "game/text.hpp"

namespace moulin::api {
namespace {

constexpr std::size_t max_json_values = 25'000;
constexpr int max_json_depth = 500;  // Four levels for each of a game's variations that may nest.

Json parse_body(std::string_view text) {
    Json body;
    try {
        body = parse_json(text, {.max_depth = max_json_depth, .strict_keys = true});
    } catch (const Json::exception&) {
        body = nullptr;
    }
    if (!body.is_object()) throw InputError("the body is not a JSON object");
    std::size_t values = 0;
    for (const auto& item : body.items()) values += item.key() == "game" ? 0 : item.value().size();
    if (values <= max_json_values) return body;
    throw InputError(fmt::format("the body's JSON has over {} values", max_json_values));
}

}  // namespace

Parameters::Parameters(const Query& query, std::string_view json,
                       const std::vector<std::string_view>& allowed) {
    const auto add = [&](const std::string& name, Json value) {
        if (std::ranges::count(allowed, name) == 0) {
            throw InputError(
                fmt::format("unknown parameter {}; this route takes {}", in_quotes(name),
                            allowed.empty() ? "none" : fmt::to_string(fmt::join(allowed, ", "))));
        }
        if (value.is_number() || value.is_boolean()) value = value.dump();
        if (value != "" && !values_.emplace(name, std::move(value)).second) {
            throw InputError(fmt::format("'{}' is given twice", name));
        }
    };
    for (const auto& [name, value] : query) add(name, value);
    if (trim(json).empty()) return;
    for (Json body = parse_body(json); const auto& item : body.items()) {
        if (!item.value().is_null()) add(item.key(), std::move(item.value()));
    }
}

const Json* Parameters::find(const std::string& name, Json::value_t type,
                             std::string_view wanted) const {
    const auto found = values_.find(name);
    if (found == values_.end()) return nullptr;
    if (found->second.type() == type) return &found->second;
    throw InputError(fmt::format("'{}' must be {}", name, wanted));
}

std::optional<std::string> Parameters::text(const std::string& name,
                                            std::string_view wanted) const {
    const Json* value = find(name, Json::value_t::string, wanted);
    return value != nullptr ? std::optional(value->get<std::string>()) : std::nullopt;
}

std::optional<std::uint64_t> Parameters::number(const std::string& name) const {
    const std::optional<std::string> digits = text(name, "a whole number");
    if (!digits) return std::nullopt;
    if (const auto value = to_int<std::uint64_t>(*digits)) return value;
    throw InputError(fmt::format("'{}' must be a whole number, not {}", name, in_quotes(*digits)));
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
    const std::string word = to_lower(text(name, "true or false").value_or("false"));
    if (word == "true" || word == "1") return true;
    if (word == "false" || word == "0") return false;
    throw InputError(fmt::format("'{}' must be true or false, not {}", name, in_quotes(word)));
}

std::optional<std::vector<std::string>> Parameters::list(const std::string& name) const {
    const Json* list = find(name, Json::value_t::array, "an array in a JSON body");
    if (list == nullptr) return std::nullopt;
    for (const Json& member : *list) {
        if (!member.is_string()) throw InputError(fmt::format("'{}' may hold only strings", name));
    }
    return list->get<std::vector<std::string>>();
}

const Json* Parameters::game() const {
    return find("game", Json::value_t::object, "an object in a JSON body");
}

}  // namespace moulin::api
