#pragma once

#include <exception>
#include <string_view>

#include "api/catalog.hpp"
#include "api/explanation.hpp"
#include "api/json/error_json.hpp"
#include "api/json/query_json.hpp"
#include "api/parameters.hpp"

namespace moulin::api {

/// The arguments of a route's handler.
struct Call {
    Catalog& catalog;
    const Explainer& explainer;
    const Parameters& parameters;
    std::string_view body;

    [[nodiscard]] Database database() const { return catalog.pick(parameters.text("db")); }

    /// The error object for one failed item of a reply that otherwise succeeds.
    [[nodiscard]] Json error(const std::exception& cause) const {
        return error_object(cause, explainer);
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

}  // namespace moulin::api
