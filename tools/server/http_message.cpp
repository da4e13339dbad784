#include "tools/server/http_message.hpp"

#include <fmt/format.h>

#include <charconv>
#include <system_error>

#include "api/json/query_json.hpp"
#include "game/text.hpp"

namespace moulin::tools {
namespace {

/// Follows RFC 9112, 6.3. Were we and a proxy to differ on where a body ends, one request could
/// hide another.
std::optional<HttpResponse> check_body_length(const HttpRequest& request) {
    const std::optional<std::string> digits = request.header("content-length");
    const std::optional<std::string> coding = request.header("transfer-encoding");
    std::size_t length = 0;
    if (digits && coding) return error_response(400, "the length of the body is given twice");
    if (digits) {
        const char* end = digits->data() + digits->size();
        const auto parsed = std::from_chars(digits->data(), end, length);
        if (digits->empty() || parsed.ptr != end) {
            return error_response(400, "Content-Length is not one number");
        }
        if (parsed.ec != std::errc() || length > max_body_bytes) return body_too_large();
    }
    if (coding) {
        if (request.version == "HTTP/1.0") return error_response(400, "HTTP/1.0 has no chunks");
        if (const std::string names = to_lower(*coding); names != "chunked") {
            return error_response(names.ends_with("chunked") ? 501 : 400,
                                  "the only Transfer-Encoding is chunked");
        }
    }
    if (request.method == "POST" && !digits && !coding) {
        return error_response(411, "a POST needs Content-Length");
    }
    if ((request.method == "GET" || request.method == "HEAD") && (length > 0 || coding)) {
        return error_response(400, "only POST takes a body");
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> HttpRequest::header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? std::nullopt : std::optional(found->second);
}

HttpResponse json_response(api::Reply reply) {
    reply.json += '\n';
    return {static_cast<unsigned>(reply.status),
            {{"Content-Type", "application/json"}},
            std::move(reply.json)};
}

HttpResponse error_response(int status, std::string_view message) {
    return json_response({status, api::error_json(message)});
}

HttpResponse body_too_large() {
    return error_response(413, fmt::format("the body is over {} bytes", max_body_bytes));
}

std::optional<HttpResponse> check_framing(const HttpRequest& request) {
    if (request.target_bytes > max_target_bytes) {
        return error_response(414, "the URL is too long; send the parameters by POST");
    }
    if (request.head_bytes > max_head_bytes) {
        return error_response(431, fmt::format("the headers are over {} bytes", max_head_bytes));
    }
    for (const auto& [name, value] : request.headers) {
        if (name.find_first_of(" \t") != std::string::npos) {
            return error_response(400, "a header's name holds a blank: " + in_quotes(name));
        }
    }
    if (std::optional<HttpResponse> refusal = check_body_length(request)) return refusal;
    // A small compressed body could unpack to any size.
    if (to_lower(request.header("content-encoding").value_or("identity")) != "identity") {
        HttpResponse refusal = error_response(415, "the body must not be compressed");
        refusal.headers.emplace_back("Accept-Encoding", "identity");
        return refusal;
    }
    return std::nullopt;
}

}  // namespace moulin::tools
