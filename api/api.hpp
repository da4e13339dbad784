#pragma once

#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "db/database.hpp"
#include "db/error.hpp"

namespace moulin::api {

/// Names and values as a URL gives them, decoded.
using Query = std::vector<std::pair<std::string, std::string>>;

/// The strings that a request views must outlive the call that answers it.
struct Request {
    std::string_view route;  ///< Such as "/api/position".
    Query query;
    /// In UTF-8: more parameters as a JSON object, or the text of a route that takes one.
    std::string_view body;
};

struct Reply {
    int status = 200;  ///< As in HTTP.
    std::string json;  ///< On one line, with no line end.
};

struct Offer {
    std::string name;  ///< What the parameter `db` takes.
    Database database;
};

/// The databases on offer, wherever they are kept. A name in a request only ever picks one of
/// these: it is never made into a path or an address.
class Catalog {
public:
    Catalog() = default;
    Catalog(const Catalog&) = delete;
    Catalog& operator=(const Catalog&) = delete;
    virtual ~Catalog() = default;

    /// The databases that can be opened now, the default first.
    [[nodiscard]] virtual std::vector<Offer> offers() = 0;

    /// The database of that name, or the default. Throws InputError for a name that is not on
    /// offer, and DatabaseError if there is no database or it cannot be opened.
    [[nodiscard]] virtual Database pick(const std::optional<std::string>& name) = 0;
};

/// A database's fault in the words of the program that shows it.
struct Explanation {
    std::string text;     ///< The problem and its remedy.
    std::string command;  ///< The remedy alone, if it is a command to paste.
};

/// Only the program around the API knows what its users can do about a fault.
using Explainer = std::function<Explanation(const DatabaseError&)>;

/// The API of docs/http-api.md, less HTTP: a request goes in, and a status and JSON come out.
/// It keeps no state, so as many threads may use it at once as may use its catalog and explainer.
class Api {
public:
    /// The catalog must outlive it.
    Api(Catalog& catalog, Explainer explainer)
        : catalog_(catalog), explainer_(std::move(explainer)) {}

    /// An error is a reply too. The work calls `checkpoint` often, which stops it by throwing.
    [[nodiscard]] Reply answer(const Request& request,
                               const std::function<void()>& checkpoint = {}) const;

    /// The reply for an error that arose while a request was being made ready.
    [[nodiscard]] Reply failure(const std::exception& error) const;

    /// Whether the route's body is a user's file, which the caller must first turn into UTF-8.
    [[nodiscard]] static bool takes_text(std::string_view route);

private:
    Catalog& catalog_;
    Explainer explainer_;
};

}  // namespace moulin::api
