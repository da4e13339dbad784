#pragma once

#include <map>

#include "api/api.hpp"
#include "api/json/json.hpp"
#include "api/json/query_json.hpp"

namespace moulin::api {

/// The most items that a request may ask to have listed.
inline constexpr std::size_t max_listed = 1000;

/// `{"error": …}`, with `code` and `arguments` if a wrong request has them, or with `fault` and
/// perhaps `command` if the database is the cause.
[[nodiscard]] Json error_object(const std::exception& error, const Explainer& explainer);

/// What a request says, in its URL and in a JSON body alike. An empty or null parameter counts as
/// one that was not given. Every function throws InputError, which names the parameter.
class Parameters {
public:
    /// `json` is an object, or empty. Only the `allowed` names may occur, and each once.
    Parameters(const Query& query, std::string_view json,
               const std::vector<std::string_view>& allowed);

    [[nodiscard]] std::optional<std::string> text(const std::string& name,
                                                  std::string_view wanted = "a string") const;
    [[nodiscard]] std::optional<std::uint64_t> number(const std::string& name) const;
    /// A number of at most `most`, or `usual` if none is given.
    [[nodiscard]] std::size_t count(const std::string& name, std::size_t usual,
                                    std::size_t most) const;
    /// A number whose range a lower layer checks. One too large for an int becomes the largest.
    [[nodiscard]] std::optional<int> integer(const std::string& name) const;
    [[nodiscard]] bool flag(const std::string& name) const;
    /// These two can only come from JSON: an array of strings, and the object `game` or null.
    [[nodiscard]] std::optional<std::vector<std::string>> list(const std::string& name) const;
    [[nodiscard]] const Json* game() const;
    [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }

private:
    /// Null if it is not given. `wanted` names the type in the error.
    [[nodiscard]] const Json* find(const std::string& name, Json::value_t type,
                                   std::string_view wanted) const;

    std::map<std::string, Json> values_;  ///< Numbers and flags are text, as in a URL.
};

/// What a route's handler is given: the parameters, and the means to answer.
struct Call : Parameters {
    Catalog& catalog;
    const Explainer& explainer;
    const std::function<void()>& checkpoint;
    std::string_view body;

    [[nodiscard]] Database database() const {
        return catalog.pick(text("db")).with_checkpoint(checkpoint);
    }

    /// The error object for one failed item of a reply that otherwise succeeds.
    [[nodiscard]] Json error(const std::exception& cause) const {
        return error_object(cause, explainer);
    }

    [[nodiscard]] Notation notation() const {
        return parse_notation(text("notation").value_or(""));
    }

    /// The game given by the parameters `position` and `moves`.
    [[nodiscard]] Situation situation(const Database& database) const {
        return read_situation(database.graph(), text("position").value_or(""),
                              text("moves").value_or(""), notation());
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
[[nodiscard]] Routes analysis_routes();  ///< Look values up.
[[nodiscard]] Routes game_routes();      ///< Tell and apply the rules, with no solved sector.
[[nodiscard]] Routes record_routes();    ///< Read records, write them, and sum them up.
[[nodiscard]] Routes study_routes();     ///< List statistics, puzzles, openings and zugzwangs.

}  // namespace moulin::api
