#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/api.hpp"

namespace moulin::tools {

inline constexpr std::size_t max_target_bytes = std::size_t{8} << 10;
inline constexpr std::size_t max_head_bytes = std::size_t{32} << 10;
inline constexpr std::size_t max_body_bytes = std::size_t{1} << 20;

struct HttpRequest {
    std::string method;
    std::string version;  ///< Such as "HTTP/1.1".
    /// The host and port of a target that is a whole URL, as proxies send it.
    std::optional<std::string> authority;
    std::string path;  ///< Decoded.
    api::Query query;
    /// By name, in lower case. The lines of one name are joined by commas (RFC 9110, 5.3).
    std::map<std::string, std::string> headers;
    std::string body;
    std::size_t target_bytes = 0;
    std::size_t head_bytes = 0;
    std::function<bool()> client_has_left;

    [[nodiscard]] std::optional<std::string> header(const std::string& name) const;
};

struct HttpResponse {
    unsigned status = 200;
    std::vector<std::pair<std::string, std::string>> headers;
    std::string body;
};

[[nodiscard]] HttpResponse json_response(api::Reply reply);
[[nodiscard]] HttpResponse error_response(int status, std::string_view message);

/// For a body of over `max_body_bytes`.
[[nodiscard]] HttpResponse body_too_large();

/// The refusal of a request whose head is too long, or leaves in doubt what its body is.
[[nodiscard]] std::optional<HttpResponse> check_framing(const HttpRequest& request);

}  // namespace moulin::tools
