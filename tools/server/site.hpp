#pragma once

#include <vector>

#include "tools/server/catalog.hpp"
#include "tools/server/message.hpp"
#include "tools/server/routes.hpp"

namespace moulin::server {

/// Answers a request from the API or the page's files, which are in the program: no path in a
/// request reaches the file system. Any number of threads may use one site.
class Site {
public:
    explicit Site(Catalog& catalog) : catalog_(catalog), routes_(routes()) {}

    [[nodiscard]] Reply answer(const Request& request) const;

private:
    [[nodiscard]] Reply call(const Route& route, const Request& request) const;

    Catalog& catalog_;
    std::vector<Route> routes_;
};

}  // namespace moulin::server
