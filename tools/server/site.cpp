#include "tools/server/site.hpp"

#include "game/text.hpp"
#include "tools/query_json.hpp"
#include "tools/server/database_routes.hpp"
#include "tools/server/faults.hpp"
#include "tools/server/page.hpp"

namespace moulin::server {
namespace {

const char* content_type(std::string_view path) {
    if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
    if (path.ends_with(".css")) return "text/css; charset=utf-8";
    if (path.ends_with(".html")) return "text/html; charset=utf-8";
    return path.ends_with(".svg") ? "image/svg+xml" : "application/json";
}

Reply json_reply(int status, std::string json) {
    json += '\n';
    return {status, std::move(json)};
}

}  // namespace

Reply Site::answer(const Request& request) const {
    for (const Route& route : routes_) {
        if (route.path == request.path) return call(route, request);
    }
    std::string_view path = request.path;
    if (path == "/") path = "/index.html";
    if (path == "/api/openapi.json") path = "/openapi.json";
    for (const PageFile& file : page_files()) {
        if (file.path == path) return {200, std::string(file.content), content_type(path)};
    }
    return json_reply(404, tools::error_json("there is nothing at " + in_quotes(path) +
                                             "; /api/openapi.json lists the routes"));
}

Reply Site::call(const Route& route, const Request& request) const {
    try {
        const Parameters parameters(request.query, route.takes_text ? "" : request.body,
                                    route.parameters);
        return json_reply(200, route.answer({catalog_, parameters, request.body}));
    } catch (const InputError& error) {
        return json_reply(400, tools::error_json(error.what()));
    } catch (const DatabaseError& error) {
        return json_reply(status_of(error.fault()), fault_json(error, catalog_));
    } catch (const std::exception& error) {
        return json_reply(500, tools::error_json(error.what()));
    }
}

}  // namespace moulin::server
