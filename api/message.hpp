#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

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

}  // namespace moulin::api
