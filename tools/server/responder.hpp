#pragma once

#include <optional>

#include "api/api.hpp"
#include "tools/server/access.hpp"
#include "tools/server/folder_catalog.hpp"
#include "tools/server/http_message.hpp"
#include "tools/server/request_work.hpp"

namespace moulin::tools {

/// What `moulin serve` serves: the API, and the page's files, which are in the program. No path in
/// a request reaches the file system. Any number of threads may use one responder.
class Responder {
public:
    Responder(FolderCatalog& catalog, AllowedHosts hosts, AllowedOrigins origins);

    /// Sees a request before its body is read, and may refuse it.
    [[nodiscard]] std::optional<HttpResponse> screen(const HttpRequest& request) const;
    [[nodiscard]] HttpResponse answer(const HttpRequest& request) const;
    /// Adds what every response has, refusals included.
    void add_headers(const HttpRequest& request, HttpResponse& response) const;

private:
    [[nodiscard]] api::Reply ask_api(const HttpRequest& request) const;

    FolderCatalog& catalog_;
    api::Api api_;
    AllowedHosts hosts_;
    AllowedOrigins origins_;
    mutable WorkSlots slots_{max_long_requests};
};

}  // namespace moulin::tools
