#include "api/api.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <limits>

#include "api/route.hpp"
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

const Route* find_route(std::string_view path) {
    static const std::array tables{analysis_routes(), game_routes(), record_routes(),
                                   study_routes()};
    for (const Routes& table : tables) {
        for (const Route& route : table) {
            if (route.path == path) return &route;
        }
    }
    return nullptr;
}

/// In the order of `Fault`, whose numbers begin at 1 and never change.
constexpr std::array fault_keys{"no_database",  "not_solved",   "damaged", "wrong_rules",
                                "newer_format", "no_distances", "io",      "busy"};

/// 400 for a wrong request, 404 for what the database lacks, and otherwise 500.
int status_of(const std::exception& error) {
    if (dynamic_cast<const InputError*>(&error) != nullptr) return 400;
    const auto* cause = dynamic_cast<const DatabaseError*>(&error);
    if (cause == nullptr) return 500;
    const Fault fault = cause->fault();
    const bool lacking =
        fault == Fault::no_database || fault == Fault::not_solved || fault == Fault::no_distances;
    return lacking ? 404 : 500;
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
        if (value != Json("") && !values_.emplace(name, std::move(value)).second) {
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

Json error_object(const std::exception& error, const Explainer& explainer) {
    Json object;
    if (const auto* fault = dynamic_cast<const DatabaseError*>(&error)) {
        const Explanation explanation = explainer(*fault);
        object["error"] = printable(explanation.text);
        object["fault"] = fault_keys.at(static_cast<std::size_t>(fault->fault()) - 1);
        if (!explanation.command.empty()) object["command"] = printable(explanation.command);
        return object;
    }
    // The text of such an error holds the paths that it concerns.
    const auto* on_disk = dynamic_cast<const std::filesystem::filesystem_error*>(&error);
    object["error"] = printable(on_disk != nullptr ? on_disk->code().message() : error.what());
    const auto* mistake = dynamic_cast<const InputError*>(&error);
    if (mistake != nullptr && !mistake->code().empty()) {
        object["code"] = mistake->code();
        Json& arguments = object["arguments"] = Json::object();
        for (const auto& [name, value] : mistake->arguments()) arguments[name] = printable(value);
    }
    return object;
}

Reply Api::answer(const Request& request, const std::function<void()>& checkpoint) const {
    const Route* route = find_route(request.route);
    if (route == nullptr) {
        return {404, error_json("there is nothing at " + in_quotes(request.route) +
                                "; api/openapi.json lists the routes")};
    }
    try {
        const std::string_view json = route->takes_text ? "" : request.body;
        const Call call{{request.query, json, route->parameters},
                        catalog_,
                        explainer_,
                        checkpoint,
                        request.body};
        return {200, route->answer(call)};
    } catch (const std::exception& error) {
        return failure(error);
    }
}

Reply Api::failure(const std::exception& error) const {
    return {status_of(error), error_object(error, explainer_).dump()};
}

bool Api::takes_text(std::string_view route) {
    const Route* found = find_route(route);
    return found != nullptr && found->takes_text;
}

}  // namespace moulin::api
