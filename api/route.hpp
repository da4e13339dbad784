#pragma once

#include <exception>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "api/api.hpp"
#include "api/json/query_json.hpp"
#include "api/parameters.hpp"

namespace moulin::api {

/// The most items that a request may ask to have listed.
inline constexpr std::size_t max_listed = 1000;

/// `{"error": …}`, with `code` and `arguments` if a wrong request has them, or with `fault` and
/// perhaps `command` if the database is the cause.
[[nodiscard]] Json error_object(const std::exception& error, const Explainer& explainer);

/// The arguments of a route's handler.
struct Call {
    Catalog& catalog;
    const Explainer& explainer;
    const std::function<void()>& checkpoint;
    const Parameters& parameters;
    std::string_view body;

    [[nodiscard]] Database database() const {
        return catalog.pick(parameters.text("db")).with_checkpoint(checkpoint);
    }

    /// The error object for one failed item of a reply that otherwise succeeds.
    [[nodiscard]] Json error(const std::exception& cause) const {
        return error_object(cause, explainer);
    }

    /// The answer of `work`, or else its error, for routes in which one item may fail alone.
    [[nodiscard]] Json or_error(const std::function<Json()>& work) const {
        try {
            return work();
        } catch (const Error& cause) {
            return error(cause);
        }
    }

    [[nodiscard]] Notation notation() const {
        return parse_notation(parameters.text("notation").value_or(""));
    }

    /// The game given by the parameters `position` and `moves`.
    [[nodiscard]] Situation situation(const Database& database) const {
        return read_situation(database.graph(), parameters.text("position").value_or(""),
                              parameters.text("moves").value_or(""), notation());
    }
};

/// One route of the API. docs/http-api.md and web/openapi.json describe each.
struct Route {
    std::string_view path;
    std::vector<std::string_view> parameters;
    /// Returns JSON. Throws InputError or DatabaseError.
    std::string (*answer)(const Call&);
    bool takes_text = false;  ///< The body is the route's own, and holds no parameters.
};

using Routes = std::vector<Route>;

// Each is in the file of its name, in routes/.
[[nodiscard]] Routes database_routes();  ///< Describe the databases themselves.
[[nodiscard]] Routes analysis_routes();  ///< Look values up.
[[nodiscard]] Routes game_routes();      ///< Apply the rules, and need no solved sector.
[[nodiscard]] Routes record_routes();    ///< Read records, write them, and sum them up.
[[nodiscard]] Routes puzzle_routes();    ///< Search for puzzles.
[[nodiscard]] Routes study_routes();     ///< List openings and zugzwangs.

}  // namespace moulin::api
