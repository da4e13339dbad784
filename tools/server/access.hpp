#pragma once

#include <sys/socket.h>

#include <set>

#include "tools/server/http_message.hpp"

namespace moulin::tools {

/// The addresses that a name or a numeric address stands for; none if it is unknown.
[[nodiscard]] std::vector<sockaddr_storage> resolve(const std::string& host, int port);

/// The names by which the server may be asked, and the other sites whose pages may read its
/// answers, by the CORS protocol of the Fetch standard.
class Access {
public:
    /// The values of `--host`, `--allow-host` and `--allow-origin`. Throws InputError.
    Access(const std::string& listening_on, const std::vector<std::string>& hosts,
           const std::vector<std::string>& origins);

    /// A web site can point a name of its own at 127.0.0.1, and its pages may then read whatever
    /// answers there. Only the Host header gives that away.
    [[nodiscard]] std::optional<HttpResponse> check_host(const HttpRequest& request) const;
    /// The response to a preflight, by which a browser asks leave for another request.
    [[nodiscard]] HttpResponse preflight(const HttpRequest& request) const;
    /// What every response has, refusals included.
    [[nodiscard]] HttpHeaders common_headers(const HttpRequest& request) const;

private:
    /// What Access-Control-Allow-Origin is to say; none if the request's origin is not allowed.
    [[nodiscard]] std::optional<std::string> grant(const HttpRequest& request) const;

    // In either, "*" stands for all.
    std::set<std::string> hosts_;
    std::set<std::string> origins_;
};

}  // namespace moulin::tools
