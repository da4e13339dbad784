#include "tools/server/responder.hpp"

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <utility>

#include "tools/server/public_errors.hpp"
#include "tools/site/page_files.hpp"
#include "tools/terminal/encoding.hpp"

namespace moulin::tools {
namespace {

/// Whatever a user's text may hold, the page runs no script and loads nothing but our own files.
constexpr const char* content_policy =
    "default-src 'self'; base-uri 'none'; form-action 'none'; object-src 'none'";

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

std::pair<std::string, std::string> allow_header(const HttpRequest& request) {
    const bool file = find_page_file(request.path) != nullptr;
    return {"Allow", file ? "GET, HEAD, OPTIONS" : "GET, HEAD, POST, OPTIONS"};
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
    HttpResponse response{200, {{"ETag", tag}}, std::string(file.content)};
    if (names(request.header("if-none-match").value_or(""), tag)) {
        response.status = 304;
    } else {
        response.headers.emplace_back("Content-Type", content_type(file.path));
    }
    return response;
}

}  // namespace

Responder::Responder(FolderCatalog& catalog, AllowedHosts hosts, AllowedOrigins origins)
    : catalog_(catalog),
      api_(catalog, public_explainer()),
      hosts_(std::move(hosts)),
      origins_(std::move(origins)) {}

std::optional<HttpResponse> Responder::screen(const HttpRequest& request) const {
    if (std::optional<HttpResponse> refusal = hosts_.refusal(request)) return refusal;
    const std::string& method = request.method;
    if (method == "GET" || method == "HEAD" || method == "OPTIONS") return std::nullopt;
    if (method == "POST" && find_page_file(request.path) == nullptr) return std::nullopt;
    const auto allow = allow_header(request);
    HttpResponse refusal = error_response(405, "the methods here are " + allow.second);
    refusal.headers.push_back(allow);
    return refusal;
}

HttpResponse Responder::answer(const HttpRequest& request) const {
    if (request.method == "OPTIONS") {
        return origins_.preflight(request).value_or(HttpResponse{204, {allow_header(request)}, ""});
    }
    // The description names the routes relative to its own place.
    if (request.path == "/openapi.json") return {308, {{"Location", "api/openapi.json"}}, ""};
    if (const PageFile* file = find_page_file(request.path)) return file_response(request, *file);
    return json_response(ask_api(request));
}

void Responder::add_headers(const HttpRequest& request, HttpResponse& response) const {
    response.headers.insert(response.headers.end(), {{"Content-Security-Policy", content_policy},
                                                     {"X-Content-Type-Options", "nosniff"},
                                                     {"Cache-Control", "no-cache"}});
    origins_.add_headers(request, response);
}

api::Reply Responder::ask_api(const HttpRequest& request) const {
    const bool takes_text = api::Api::takes_text(request.path);
    RequestWork work(slots_, request.client_has_left);
    const auto checkpoint = [&work] { work.check(); };
    std::string text;
    try {
        if (is_large(request)) work.wait_for_slot();
        if (takes_text) text = to_utf8(request.body);
    } catch (const std::exception& error) {
        return api_.failure(error);
    }
    const api::Request question{request.path, request.query,
                                takes_text ? std::string_view(text) : request.body};
    const std::uint64_t openings = catalog_.openings();
    api::Reply reply = api_.answer(question, checkpoint);
    if (reply.status == 200 || reply.status == 400) return reply;
    // A database that is replaced in the middle of an answer seems damaged, or to lack something.
    static_cast<void>(catalog_.offers());
    return catalog_.openings() == openings ? reply : api_.answer(question, checkpoint);
}

}  // namespace moulin::tools
