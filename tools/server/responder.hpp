#pragma once

#include "tools/server/access.hpp"
#include "tools/server/folder_catalog.hpp"
#include "tools/server/public_errors.hpp"
#include "tools/server/request_work.hpp"

namespace moulin::tools {

/// What `moulin serve` serves: the API, and the page's files, which are in the program. No path in
/// a request reaches the file system. Any number of threads may use one responder.
class Responder {
public:
    Responder(FolderCatalog& catalog, const Access& access) : catalog_(catalog), access_(access) {}

    /// Sees a request before its body is read, and may refuse it.
    [[nodiscard]] std::optional<HttpResponse> screen(const HttpRequest& request) const;
    [[nodiscard]] HttpResponse answer(const HttpRequest& request) const;
    [[nodiscard]] const Access& access() const { return access_; }

private:
    [[nodiscard]] api::Reply ask_api(const HttpRequest& request) const;

    FolderCatalog& catalog_;
    const Access& access_;
    api::Api api_{catalog_, public_explainer()};
    mutable RequestWork::Slots slots_{RequestWork::max_long_requests};
};

}  // namespace moulin::tools
