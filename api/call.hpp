#pragma once

#include <exception>
#include <string_view>

#include "api/catalog.hpp"
#include "api/explanation.hpp"
#include "api/json/error_json.hpp"
#include "api/json/query_json.hpp"
#include "api/parameters.hpp"

namespace moulin::api {

/// What a route is given.
struct Call {
    Catalog& catalog;
    const Explainer& explainer;
    const Parameters& parameters;
    std::string_view body;

    [[nodiscard]] Database database() const { return catalog.pick(parameters.text("db")); }

    /// For an item that fails while the rest of the reply stands.
    [[nodiscard]] Json error(const std::exception& cause) const {
        return error_object(cause, explainer);
    }

    [[nodiscard]] Notation notation() const {
        return parse_notation(parameters.text("notation").value_or(""));
    }

    /// Where `position` and `moves` lead.
    [[nodiscard]] Situation situation(const Database& database) const {
        return read_situation(database.graph(), parameters.text("position").value_or(""),
                              parameters.text("moves").value_or(""), notation());
    }
};

}  // namespace moulin::api
