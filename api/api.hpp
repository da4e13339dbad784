#pragma once

#include <exception>
#include <functional>
#include <string_view>
#include <vector>

#include "api/catalog.hpp"
#include "api/explanation.hpp"
#include "api/message.hpp"

namespace moulin::api {

struct Route;

/// The API of docs/http-api.md, less HTTP: a request goes in, and a status and JSON come out.
/// It keeps no state, so as many threads may use it at once as may use its catalog and explainer.
class Api {
public:
    /// The catalog must outlive it.
    Api(Catalog& catalog, Explainer explainer);
    Api(const Api&) = delete;
    Api& operator=(const Api&) = delete;
    ~Api();

    /// An error is a reply too. The work calls `checkpoint` often, which stops it by throwing.
    [[nodiscard]] Reply answer(const Request& request,
                               const std::function<void()>& checkpoint = {}) const;

    /// The reply for an error that arose while a request was being made ready.
    [[nodiscard]] Reply failure(const std::exception& error) const;

    /// Whether the route's body is a user's file, which the caller must first turn into UTF-8.
    [[nodiscard]] bool takes_text(std::string_view route) const;

private:
    [[nodiscard]] const Route* find(std::string_view route) const;

    Catalog& catalog_;
    Explainer explainer_;
    std::vector<Route> routes_;
};

}  // namespace moulin::api
