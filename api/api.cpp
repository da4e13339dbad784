#include "api/api.hpp"

#include <algorithm>
#include <utility>

#include "api/json/error_json.hpp"
#include "api/json/query_json.hpp"
#include "api/routes.hpp"
#include "game/text.hpp"

namespace moulin::api {
namespace {

/// Gives each database of another catalog the checkpoint of one request.
class CheckpointCatalog final : public Catalog {
public:
    CheckpointCatalog(Catalog& catalog, const std::function<void()>& checkpoint)
        : catalog_(catalog), checkpoint_(checkpoint) {}

    std::vector<Offer> offers() override { return catalog_.offers(); }
    Database pick(const std::optional<std::string>& name) override {
        return catalog_.pick(name).with_checkpoint(checkpoint_);
    }

private:
    Catalog& catalog_;
    const std::function<void()>& checkpoint_;
};

}  // namespace

Api::Api(Catalog& catalog, Explainer explainer)
    : catalog_(catalog), explainer_(std::move(explainer)), routes_(routes()) {}

Api::~Api() = default;

Reply Api::answer(const Request& request, const std::function<void()>& checkpoint) const {
    const Route* route = find(request.route);
    if (route == nullptr) {
        return {404, error_json("there is nothing at " + in_quotes(request.route) +
                                "; api/openapi.json lists the routes")};
    }
    try {
        const Parameters parameters(request.query, route->takes_text ? "" : request.body,
                                    route->parameters);
        CheckpointCatalog catalog(catalog_, checkpoint);
        return {200, route->answer({catalog, explainer_, parameters, request.body})};
    } catch (const std::exception& error) {
        return failure(error);
    }
}

Reply Api::failure(const std::exception& error) const {
    return {status_of(error), error_object(error, explainer_).dump()};
}

bool Api::takes_text(std::string_view route) const {
    const Route* found = find(route);
    return found != nullptr && found->takes_text;
}

const Route* Api::find(std::string_view route) const {
    const auto found = std::find_if(routes_.begin(), routes_.end(),
                                    [&](const Route& each) { return each.path == route; });
    return found == routes_.end() ? nullptr : &*found;
}

}  // namespace moulin::api
