#include "tools/server/responder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "game/text.hpp"
#include "tools/site/page_files.hpp"
#include "tools/terminal/input.hpp"

namespace moulin::tools {
namespace {

/// The refusal of a request that is too long so far, or leaves in doubt what its body is.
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

    // RFC 9112, 6.3. Were we and a proxy to differ on where a body ends, one request could hide
    // another.
    const std::optional<std::string> digits = request.header("content-length");
    const std::optional<std::string> coding = request.header("transfer-encoding");
    if (digits && coding) return error_response(400, "the length of the body is given twice");
    if (digits && (digits->empty() || !std::ranges::all_of(*digits, is_digit))) {
        return error_response(400, "Content-Length is not one number");
    }
    const auto length = digits ? std::strtoull(digits->c_str(), nullptr, 10) : request.body.size();
    if (length > max_body_bytes) {
        return error_response(413, fmt::format("the body is over {} bytes", max_body_bytes));
    }
    if (coding && request.version == "HTTP/1.0") {
        return error_response(400, "HTTP/1.0 has no chunks");
    }
    if (const std::string names = to_lower(coding.value_or("chunked")); names != "chunked") {
        return error_response(names.ends_with("chunked") ? 501 : 400,
                              "the only Transfer-Encoding is chunked");
    }
    if (request.method == "POST" && !digits && !coding) {
        return error_response(411, "a POST needs Content-Length");
    }
    if ((request.method == "GET" || request.method == "HEAD") && (length > 0 || coding)) {
        return error_response(400, "only POST takes a body");
    }
    // A small compressed body could unpack to any size.
    if (to_lower(request.header("content-encoding").value_or("identity")) != "identity") {
        return error_response(415, "the body must not be compressed",
                              {{"Accept-Encoding", "identity"}});
    }
    return std::nullopt;
}

/// Such a request takes much memory before its first lookup, so it waits for a slot at once.
bool is_large(const HttpRequest& request) {
    constexpr std::size_t large_body = std::size_t{64} << 10;
    return request.path == "/api/zugzwangs" || request.path == "/api/openings" ||
           request.body.size() > large_body;
}

const char* content_type(std::string_view path) {
    if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
    if (path.ends_with(".css")) return "text/css; charset=utf-8";
    if (path.ends_with(".html")) return "text/html; charset=utf-8";
    if (path.ends_with(".png")) return "image/png";
    if (path.ends_with(".webmanifest")) return "application/manifest+json";
    return path.ends_with(".svg") ? "image/svg+xml" : "application/json";
}

const PageFile* find_page_file(std::string_view path) {
    if (path == "/") path = "/index.html";
    if (path == "/api/openapi.json") path = "/openapi.json";
    for (const PageFile& file : page_files()) {
        if (file.path == path) return &file;
    }
    return nullptr;
}

std::string methods_at(std::string_view path) {
    return find_page_file(path) ? "GET, HEAD, OPTIONS" : "GET, HEAD, POST, OPTIONS";
}

/// The conditions are those of RFC 9110, 13.1. No entity tag holds a quote, so a search finds ours
/// in a list, and only ours.
HttpResponse file_response(const HttpRequest& request, const PageFile& file) {
    const std::string tag = '"' + std::string(file.digest) + '"';
    const auto names = [](const std::string& list, const std::string& sought) {
        return list == "*" || list.find(sought) != std::string::npos;
    };
    if (const auto list = request.header("if-match");
        list && (!names(*list, tag) || list->find("W/" + tag) != std::string::npos)) {
        return error_response(412, "the file is not the one that If-Match names");
    }
    HttpHeaders headers{{"ETag", tag}};
    const bool is_known = names(request.header("if-none-match").value_or(""), tag);
    if (!is_known) headers.emplace_back("Content-Type", content_type(file.path));
    return {is_known ? 304 : 200, headers, std::string(file.content)};
}

}  // namespace

std::optional<HttpResponse> Responder::screen(const HttpRequest& request) const {
    if (auto refusal = check_framing(request)) return refusal;
    if (auto refusal = access_.check_host(request)) return refusal;
    const std::string& method = request.method;
    if (method == "GET" || method == "HEAD" || method == "OPTIONS") return std::nullopt;
    if (method == "POST" && !find_page_file(request.path)) return std::nullopt;
    const std::string methods = methods_at(request.path);
    return error_response(405, "the methods here are " + methods, {{"Allow", methods}});
}

HttpResponse Responder::answer(const HttpRequest& request) const {
    // Only now is the length of a body in chunks known.
    if (auto refusal = check_framing(request)) return *refusal;
    if (request.method == "OPTIONS") {
        if (request.header("access-control-request-method")) return access_.preflight(request);
        return {204, {{"Allow", methods_at(request.path)}}};
    }
    // The description names the routes relative to its own place.
    if (request.path == "/openapi.json") return {308, {{"Location", "api/openapi.json"}}};
    if (const PageFile* file = find_page_file(request.path)) return file_response(request, *file);
    return json_response(ask_api(request));
}

api::Reply Responder::ask_api(const HttpRequest& request) const {
    RequestWork work(slots_, request.socket);
    const auto checkpoint = [&work] { work.check(); };
    std::string body;
    try {
        if (is_large(request)) work.wait_for_slot();
        body = api::Api::takes_text(request.path) ? to_utf8(request.body) : request.body;
    } catch (const std::exception& error) {
        return api_.failure(error);
    }
    const api::Request question{request.path, request.query, body};
    const std::uint64_t openings = catalog_.openings();
    api::Reply reply = api_.answer(question, checkpoint);
    if (reply.status == 200 || reply.status == 400) return reply;
    // A database that is replaced in the middle of an answer seems damaged, or to lack something.
    catalog_.survey();
    return catalog_.openings() == openings ? reply : api_.answer(question, checkpoint);
}

}  // namespace moulin::tools
