#include "tools/server/http_server.hpp"

#include <fmt/format.h>
#include <microhttpd.h>

#include <cerrno>
#include <memory>
#include <system_error>
#include <thread>
#include <utility>

#include "game/error.hpp"
#include "game/text.hpp"
#include "tools/server/client_watch.hpp"
#include "tools/server/sockets.hpp"

namespace moulin::tools {
namespace {

/// The library keeps a request's head, and its index of the head's fields, in this much.
constexpr std::size_t connection_bytes = 2 * max_head_bytes;
/// As on Linux. Other systems give a new thread as little as 128 KiB.
constexpr std::size_t thread_stack_bytes = std::size_t{8} << 20;
constexpr std::chrono::milliseconds watch_interval{200};

/// A request from its first line to the end of its reply.
struct Exchange {
    HttpRequest request;
    bool screened = false;
    bool too_large = false;
    bool read_to_end = false;
};

int socket_of(MHD_Connection* connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

/// The library's own path would end at a `%00`, and keeps the front of a whole URL.
void read_target(std::string_view target, HttpRequest& request) {
    request.target_bytes = target.size();
    std::string_view path = target.substr(0, target.find('?'));
    if (const std::string front = to_lower(path.substr(0, 8));
        front.starts_with("http://") || front == "https://") {
        path.remove_prefix(path.find("//") + 2);
        request.authority = path.substr(0, path.find('/'));
        path.remove_prefix(request.authority->size());
    }
    request.path = path.empty() ? "/" : path;
    request.path.resize(MHD_http_unescape(request.path.data()));
}

/// By itself, version 1.0 of the library empties a value that holds a stray `%`.
std::size_t unescape(void* /*context*/, MHD_Connection* /*connection*/, char* text) noexcept {
    return MHD_http_unescape(text);
}

MHD_Result add_field(void* context, MHD_ValueKind kind, const char* name, std::size_t name_size,
                     const char* value, std::size_t value_size) noexcept {
    auto& request = *static_cast<HttpRequest*>(context);
    const std::string_view key(name, name_size);
    const std::string_view text(value, value_size);
    if (kind == MHD_HEADER_KIND) {
        const auto [header, is_new] = request.headers.try_emplace(to_lower(key));
        header->second.append(is_new ? "" : ", ").append(trim(text));
    } else if (!key.empty() || !text.empty()) {  // Two ampersands running say nothing.
        request.query.emplace_back(key, text);
    }
    return MHD_YES;
}

void read_head(MHD_Connection* connection, HttpRequest& request) {
    for (const MHD_ValueKind kind : {MHD_HEADER_KIND, MHD_GET_ARGUMENT_KIND}) {
        MHD_get_connection_values_n(connection, kind, add_field, &request);
    }
    request.head_bytes =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size;
    request.client_has_left = [socket = socket_of(connection)] { return has_hung_up(socket); };
}

/// The library adds Date and Content-Length, and leaves the body out after HEAD and with 304.
MHD_Result queue(MHD_Connection* connection, HttpResponse& response) {
    const std::unique_ptr<MHD_Response, decltype(&MHD_destroy_response)> made(
        MHD_create_response_from_buffer(response.body.size(), response.body.data(),
                                        MHD_RESPMEM_MUST_COPY),
        MHD_destroy_response);
    if (!made) return MHD_NO;
    for (const auto& [name, value] : response.headers) {
        MHD_add_response_header(made.get(), name.c_str(), value.c_str());
    }
    return MHD_queue_response(connection, response.status, made.get());
}

/// What the library's callbacks share. No exception may pass out of them.
struct Server {
    const Responder& responder;
    ClientWatch watch;

    MHD_Result respond(MHD_Connection* connection, const HttpRequest& request,
                       HttpResponse response) {
        responder.add_headers(request, response);
        if (!watch.restart_clock(socket_of(connection))) return MHD_NO;
        return queue(connection, response);
    }
};

void on_connection(void* server, MHD_Connection* connection, void** /*context*/,
                   MHD_ConnectionNotificationCode event) noexcept {
    ClientWatch& watch = static_cast<Server*>(server)->watch;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        watch.add(socket_of(connection));
    } else {
        watch.remove(socket_of(connection));
    }
}

/// Returns the request's context, which `on_completed` deletes.
void* on_first_line(void* server, const char* target, MHD_Connection* connection) noexcept {
    static_cast<Server*>(server)->watch.restart_clock(socket_of(connection));
    auto exchange = std::make_unique<Exchange>();
    read_target(target == nullptr ? "" : target, exchange->request);
    return exchange.release();
}

/// Called when the head has come, for each piece of the body, and at its end. The library takes a
/// response at the first call, and then closes the connection, or at the last.
MHD_Result on_progress(void* shared, MHD_Connection* connection, const char* /*path*/,
                       const char* method, const char* version, const char* piece,
                       std::size_t* piece_size, void** context) noexcept {
    Server& server = *static_cast<Server*>(shared);
    Exchange& exchange = *static_cast<Exchange*>(*context);
    HttpRequest& request = exchange.request;
    try {
        if (!std::exchange(exchange.screened, true)) {
            request.method = method;
            request.version = version;
            read_head(connection, request);
            std::optional<HttpResponse> refusal = check_framing(request);
            if (!refusal) refusal = server.responder.screen(request);
            return refusal ? server.respond(connection, request, std::move(*refusal)) : MHD_YES;
        }
        if (const std::size_t size = std::exchange(*piece_size, 0); size > 0) {
            if (request.body.size() + size > max_body_bytes) exchange.too_large = true;
            if (!exchange.too_large) request.body.append(piece, size);
            return MHD_YES;
        }
        exchange.read_to_end = true;
        if (!server.watch.stop_clock(socket_of(connection))) return MHD_NO;
        return server.respond(
            connection, request,
            exchange.too_large ? body_too_large() : server.responder.answer(request));
    } catch (const std::exception&) {
        return MHD_NO;  // Out of memory, most likely: it ends this connection alone.
    }
}

void on_completed(void* server, MHD_Connection* connection, void** context,
                  MHD_RequestTerminationCode /*how*/) noexcept {
    const std::unique_ptr<Exchange> exchange(static_cast<Exchange*>(*context));
    *context = nullptr;
    static_cast<Server*>(server)->watch.restart_clock(socket_of(connection));
    if (exchange && !exchange->read_to_end) drain(socket_of(connection));
}

MHD_Daemon* start_daemon(const sockaddr_storage& address, Server& server) {
    // With ITC, a connection's place is free as soon as its thread ends.
    unsigned flags = MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC;
    if (address.ss_family == AF_INET6) flags |= MHD_USE_DUAL_STACK;
    // The watch keeps the real limit. This one leaves room for those that it has just dropped.
    const auto connections = static_cast<unsigned>(2 * client_capacity());
    // clang-format off
    return MHD_start_daemon(flags, 0, nullptr, nullptr, &on_progress, &server,
        MHD_OPTION_SOCK_ADDR, &address,
        MHD_OPTION_CONNECTION_LIMIT, connections,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, connection_bytes,
        MHD_OPTION_THREAD_STACK_SIZE, thread_stack_bytes,
        MHD_OPTION_UNESCAPE_CALLBACK, &unescape, nullptr,
        MHD_OPTION_NOTIFY_CONNECTION, &on_connection, &server,
        MHD_OPTION_URI_LOG_CALLBACK, &on_first_line, &server,
        MHD_OPTION_NOTIFY_COMPLETED, &on_completed, &server,
        MHD_OPTION_END);
    // clang-format on
}

MHD_Daemon* listen_on(const std::string& host, int port, Server& server) {
    int cause = EADDRNOTAVAIL;
    for (const sockaddr_storage& address : resolve(host, port)) {
        if (MHD_Daemon* daemon = start_daemon(address, server)) return daemon;
        cause = errno;
        if (cause == EADDRINUSE) break;  // Two servers must not share a name and a port.
    }
    std::string problem = std::generic_category().message(cause);
    if (cause == EADDRNOTAVAIL) problem = "that is not an address of this machine";
    if (cause == EADDRINUSE || cause == EACCES) problem += "; choose another with --port";
    throw InputError(
        fmt::format("cannot listen on {} port {}: {}", printable(host), port, problem));
}

}  // namespace

void serve_http(const std::string& host, int port, std::chrono::seconds timeout,
                const Responder& responder, const std::function<void(int port)>& on_listening) {
    Server server{responder, ClientWatch(client_capacity())};
    const std::unique_ptr<MHD_Daemon, decltype(&MHD_stop_daemon)> daemon(
        listen_on(host, port, server), MHD_stop_daemon);
    on_listening(MHD_get_daemon_info(daemon.get(), MHD_DAEMON_INFO_BIND_PORT)->port);
    for (;;) {
        std::this_thread::sleep_for(watch_interval);
        server.watch.drop_those_slower_than(timeout);
    }
}

}  // namespace moulin::tools
