#include "api/api.hpp"

#include <array>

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

}  // namespace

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
