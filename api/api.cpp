#include "api/api.hpp"

#include <array>
#include <filesystem>

#include "api/route.hpp"
#include "game/text.hpp"

namespace moulin::api {
namespace {

const Route* find_route(std::string_view path) {
    static const std::array tables{database_routes(), analysis_routes(), game_routes(),
                                   record_routes(),   puzzle_routes(),   study_routes()};
    for (const Routes& table : tables) {
        for (const Route& route : table) {
            if (route.path == path) return &route;
        }
    }
    return nullptr;
}

std::string_view fault_key(Fault fault) {
    switch (fault) {
        case Fault::no_database: return "no_database";
        case Fault::not_solved: return "not_solved";
        case Fault::damaged: return "damaged";
        case Fault::wrong_rules: return "wrong_rules";
        case Fault::newer_format: return "newer_format";
        case Fault::no_distances: return "no_distances";
        case Fault::io: return "io";
        case Fault::busy: return "busy";
    }
    return "io";
}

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

Json error_object(const std::exception& error, const Explainer& explainer) {
    Json object;
    if (const auto* fault = dynamic_cast<const DatabaseError*>(&error)) {
        const Explanation explanation = explainer(*fault);
        object["error"] = printable(explanation.text);
        object["fault"] = fault_key(fault->fault());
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
        const Parameters parameters(request.query, route->takes_text ? "" : request.body,
                                    route->parameters);
        return {200, route->answer({catalog_, explainer_, checkpoint, parameters, request.body})};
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
