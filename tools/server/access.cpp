#include "tools/server/access.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <netdb.h>
#include <netinet/in.h>

#include <algorithm>
#include <cstring>

#include "game/error.hpp"
#include "game/text.hpp"

namespace moulin::tools {
namespace {

bool is_address(int family, const std::string& text) {
    in6_addr ignored{};
    return inet_pton(family, text.c_str(), &ignored) == 1;
}

bool is_loopback_address(const sockaddr_storage& address) {
    if (address.ss_family == AF_INET6) {
        const in6_addr& bytes = reinterpret_cast<const sockaddr_in6&>(address).sin6_addr;
        return IN6_IS_ADDR_LOOPBACK(&bytes) ||
               (IN6_IS_ADDR_V4MAPPED(&bytes) && bytes.s6_addr[12] == IN_LOOPBACKNET);
    }
    const in_addr& bytes = reinterpret_cast<const sockaddr_in&>(address).sin_addr;
    return ntohl(bytes.s_addr) >> 24 == IN_LOOPBACKNET;
}

/// Whether only this machine can reach a server that listens on `host`.
bool is_loopback(const std::string& host) {
    return std::ranges::all_of(resolve(host, 0), is_loopback_address);
}

/// Letters, digits and `.-_` alone, so that it needs no quotes in a command.
bool is_plain_name(std::string_view text) {
    const auto is_plain = [](char c) {
        return is_letter(c) || is_digit(c) || c == '.' || c == '-' || c == '_';
    };
    return !text.empty() && text.front() != '-' && std::ranges::all_of(text, is_plain);
}

/// The host of "host", "host:port" or "[IPv6]:port", in lower case and without brackets or a final
/// dot. None if it is malformed.
std::optional<std::string> host_of(std::string_view authority) {
    const std::size_t colon = authority.find_last_not_of("0123456789");
    if (colon != std::string_view::npos && authority[colon] == ':') {
        authority = authority.substr(0, colon);
    }
    if (authority.starts_with('[') && authority.ends_with(']')) {
        std::string address = to_lower(authority.substr(1, authority.size() - 2));
        return is_address(AF_INET6, address) ? std::optional(address) : std::nullopt;
    }
    if (authority.ends_with('.')) authority.remove_suffix(1);
    return is_plain_name(authority) ? std::optional(to_lower(authority)) : std::nullopt;
}

/// The same for an option, in which an IPv6 address needs no brackets.
std::optional<std::string> typed_host(const std::string& text) {
    return is_address(AF_INET6, text) ? to_lower(text) : host_of(text);
}

/// No name is ever looked up, since the one who asks may be the one who answers the lookup.
bool is_local(const std::string& host) {
    if (host == "localhost" || host.ends_with(".localhost")) return true;
    return (is_address(AF_INET, host) || is_address(AF_INET6, host)) && is_loopback(host);
}

/// As a browser writes it in the Origin header. None if the text is not an origin.
std::optional<std::string> origin_of(std::string_view text) {
    std::string origin = to_lower(text);
    if (origin.ends_with('/')) origin.pop_back();
    const std::size_t scheme = origin.find("://");
    if (scheme == std::string::npos || !is_plain_name(origin.substr(0, scheme)) ||
        !host_of(origin.substr(scheme + 3))) {
        return std::nullopt;
    }
    if ((origin.starts_with("http:") && origin.ends_with(":80")) ||
        (origin.starts_with("https:") && origin.ends_with(":443"))) {
        origin.erase(origin.rfind(':'));
    }
    return origin;
}

}  // namespace

std::vector<sockaddr_storage> resolve(const std::string& host, int port) {
    addrinfo hints{};
    hints.ai_socktype = SOCK_STREAM;
    addrinfo* list = nullptr;
    if (getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &list) != 0) return {};
    std::vector<sockaddr_storage> addresses;
    for (const addrinfo* each = list; each != nullptr; each = each->ai_next) {
        std::memcpy(&addresses.emplace_back(), each->ai_addr, each->ai_addrlen);
    }
    freeaddrinfo(list);
    return addresses;
}

Access::Access(const std::string& listening_on, const std::vector<std::string>& hosts,
               const std::vector<std::string>& origins) {
    if (hosts.empty() && !is_loopback(listening_on)) hosts_.insert("*");
    if (const auto own = typed_host(listening_on)) hosts_.insert(*own);
    for (const std::string& text : hosts) {
        if (text != "*" && !typed_host(text)) {
            throw InputError("--allow-host takes a name such as mill.example.org, not " +
                             in_quotes(text));
        }
        hosts_.insert(typed_host(text).value_or("*"));
    }
    for (const std::string& text : origins) {
        if (text != "*" && !origin_of(text)) {
            throw InputError(
                "--allow-origin takes a scheme and a host with no path, such as "
                "https://club.example.org, not " +
                in_quotes(text));
        }
        origins_.insert(origin_of(text).value_or("*"));
    }
}

std::optional<HttpResponse> Access::check_host(const HttpRequest& request) const {
    const std::optional<std::string> header = request.header("host");
    if (!header && hosts_.contains("*") && request.version == "HTTP/1.0") return std::nullopt;
    // A whole URL as the target overrides the header, which must still be sound (RFC 9112, 3.2).
    std::optional<std::string> host = host_of(header.value_or(""));
    if (host && request.authority) host = host_of(*request.authority);
    if (!host) {
        return error_response(400,
                              "the request needs one Host header that holds a host's name; behind "
                              "a proxy, pass the name on and give it to --allow-host");
    }
    if (hosts_.contains("*") || hosts_.contains(*host) || is_local(*host)) return std::nullopt;
    return error_response(421, fmt::format("this server does not answer to the name {0}; if a "
                                           "proxy of yours uses it, add `--allow-host {0}`",
                                           *host));
}

HttpResponse Access::preflight(const HttpRequest& request) const {
    if (!grant(request)) {
        const std::string origin = origin_of(request.header("origin").value_or("")).value_or("*");
        return error_response(
            403, fmt::format("pages of that site may not use this server; to let them, add "
                             "`--allow-origin '{}'`",
                             origin));
    }
    return {204,
            {{"Access-Control-Allow-Methods", "GET, HEAD, POST"},
             {"Access-Control-Allow-Headers", "Content-Type, *"},
             // Chromium asks for this before a public page may reach a local server.
             {"Access-Control-Allow-Private-Network", "true"},
             {"Access-Control-Max-Age", "7200"}}};
}

HttpHeaders Access::common_headers(const HttpRequest& request) const {
    // Whatever a user's text may hold, the page runs no script and loads nothing but our own files.
    HttpHeaders headers{
        {"Content-Security-Policy",
         "default-src 'self'; base-uri 'none'; form-action 'none'; object-src 'none'"},
        {"X-Content-Type-Options", "nosniff"},
        {"Cache-Control", "no-cache"}};
    if (!origins_.empty()) headers.emplace_back("Vary", "Origin");
    if (const auto site = grant(request))
        headers.emplace_back("Access-Control-Allow-Origin", *site);
    return headers;
}

std::optional<std::string> Access::grant(const HttpRequest& request) const {
    const std::string origin = origins_.contains("*") ? "*" : request.header("origin").value_or("");
    return origins_.contains(origin) ? std::optional(origin) : std::nullopt;
}

}  // namespace moulin::tools
