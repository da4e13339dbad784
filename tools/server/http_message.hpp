#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "api/api.hpp"
#include "api/json/query_json.hpp"

namespace moulin::tools {

inline constexpr std::size_t max_target_bytes = std::size_t{8} << 10;
inline constexpr std::size_t max_head_bytes = std::size_t{32} << 10;
inline constexpr std::size_t max_body_bytes = std::size_t{1} << 20;

struct HttpRequest {
    int socket = -1;
    std::string method;
    std::string version;  ///< Such as "HTTP/1.1"; empty until the head has come.
    /// The host and port of a target that is a whole URL, as proxies send it.
    std::optional<std::string> authority;
    std::string path;  ///< Decoded.
    api::Query query;
    /// By name, in lower case. The lines of one name are joined by commas (RFC 9110, 5.3).
    std::map<std::string, std::string> headers;
    std::string body;  ///< What comes after it has passed `max_body_bytes` is dropped.
    std::size_t target_bytes = 0;
    std::size_t head_bytes = 0;
    bool read_to_end = false;

    [[nodiscard]] std::optional<std::string> header(const std::string& name) const {
        return headers.contains(name) ? std::optional(headers.at(name)) : std::nullopt;
    }
};

using HttpHeaders = std::vector<std::pair<std::string, std::string>>;

struct HttpResponse {
    int status = 200;
    HttpHeaders headers{};
    std::string body{};
};

[[nodiscard]] inline HttpResponse json_response(api::Reply reply, HttpHeaders headers = {}) {
    headers.emplace_back("Content-Type", "application/json");
    return {reply.status, std::move(headers), std::move(reply.json) + '\n'};
}

[[nodiscard]] inline HttpResponse error_response(int status, const std::string& message,
                                                 HttpHeaders headers = {}) {
    return json_response({status, api::error_json(message)}, std::move(headers));
}

}  // namespace moulin::tools
