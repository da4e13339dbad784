#include "tools/server/http_server.hpp"

#include <fmt/format.h>
#include <microhttpd.h>
#include <poll.h>

#include <array>
#include <cerrno>
#include <memory>
#include <system_error>
#include <thread>

#include "game/text.hpp"
#include "tools/server/client_watch.hpp"
#include "tools/terminal/standard_streams.hpp"

namespace moulin::tools {
namespace {

/// The library keeps a request's head, and its index of the head's fields, in this much.
constexpr std::size_t connection_bytes = 2 * max_head_bytes;
/// As on Linux. Other systems give a new thread as little as 128 KiB.
constexpr std::size_t thread_stack_bytes = std::size_t{8} << 20;
constexpr std::chrono::milliseconds watch_interval{200};

/// What the library's callbacks share. No exception may pass out of them.
struct Server {
    const Responder& responder;
    ClientWatch watch{};

    /// The library adds Date and Content-Length, and leaves the body out after HEAD and with 304.
    MHD_Result send(MHD_Connection* connection, const HttpRequest& request, HttpResponse response) {
        const std::unique_ptr<MHD_Response, decltype(&MHD_destroy_response)> made(
            MHD_create_response_from_buffer(response.body.size(), response.body.data(),
                                            MHD_RESPMEM_MUST_COPY),
            MHD_destroy_response);
        if (!made || !watch.await(request.socket)) return MHD_NO;
        for (const HttpHeaders& headers :
             {response.headers, responder.access().common_headers(request)}) {
            for (const auto& [name, value] : headers) {
                MHD_add_response_header(made.get(), name.c_str(), value.c_str());
            }
        }
        return MHD_queue_response(connection, static_cast<unsigned>(response.status), made.get());
    }
};

int socket_of(MHD_Connection* connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

void on_connection(void* server, MHD_Connection* connection, void** /*context*/,
                   MHD_ConnectionNotificationCode event) noexcept {
    ClientWatch& watch = static_cast<Server*>(server)->watch;
    if (event != MHD_CONNECTION_NOTIFY_STARTED) return watch.remove(socket_of(connection));
    watch.add(socket_of(connection));
}

/// Returns the request, which `on_completed` deletes.
void* on_first_line(void* server, const char* line, MHD_Connection* connection) noexcept {
    auto request = std::make_unique<HttpRequest>();
    request->socket = socket_of(connection);
    static_cast<Server*>(server)->watch.await(request->socket);
    // The library's own path would end at a `%00`, and keeps the front of a whole URL.
    const std::string_view target = line == nullptr ? "" : line;
    std::string_view path = target.substr(0, target.find('?'));
    if (take_prefix(path, {"http://", "https://"})) {
        request->authority = path.substr(0, path.find('/'));
        path.remove_prefix(request->authority->size());
    }
    request->target_bytes = target.size();
    request->path = path.empty() ? "/" : path;
    request->path.resize(MHD_http_unescape(request->path.data()));
    return request.release();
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

/// Called when the head has come, for each piece of the body, and at its end. The library takes a
/// response at the first call, and then closes the connection, or at the last.
MHD_Result on_progress(void* shared, MHD_Connection* connection, const char* /*path*/,
                       const char* method, const char* version, const char* piece,
                       std::size_t* piece_size, void** context) noexcept {
    Server& server = *static_cast<Server*>(shared);
    HttpRequest& request = *static_cast<HttpRequest*>(*context);
    try {
        if (request.version.empty()) {
            request.method = method;
            request.version = version;
            MHD_get_connection_values_n(connection, MHD_HEADER_KIND, add_field, &request);
            MHD_get_connection_values_n(connection, MHD_GET_ARGUMENT_KIND, add_field, &request);
            request.head_bytes =
                MHD_get_connection_info(connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)
                    ->header_size;
            const std::optional<HttpResponse> refusal = server.responder.screen(request);
            return refusal ? server.send(connection, request, *refusal) : MHD_YES;
        }
        if (const std::size_t size = std::exchange(*piece_size, 0); size > 0) {
            if (request.body.size() <= max_body_bytes) request.body.append(piece, size);
            return MHD_YES;
        }
        request.read_to_end = true;
        if (!server.watch.await(request.socket, ClientWatch::not_awaited)) return MHD_NO;
        return server.send(connection, request, server.responder.answer(request));
    } catch (const std::exception&) {
        return MHD_NO;  // Out of memory, most likely: it ends this connection alone.
    }
}

/// Ends the output and discards input for at most a second. Closing with input unread would reset
/// the connection, and the client would lose the reply that says why (RFC 9112, 9.6).
void drain(int socket) {
    using std::chrono::steady_clock;
    shutdown(socket, SHUT_WR);
    const auto deadline = steady_clock::now() + std::chrono::seconds(1);
    std::array<char, 16384> discarded{};
    for (auto now = steady_clock::now(); now < deadline; now = steady_clock::now()) {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - now);
        pollfd input{socket, POLLIN, 0};
        if (poll(&input, 1, static_cast<int>(left.count())) <= 0) return;
        if (recv(socket, discarded.data(), discarded.size(), 0) <= 0) return;
    }
}

void on_completed(void* server, MHD_Connection* connection, void** context,
                  MHD_RequestTerminationCode /*how*/) noexcept {
    const std::unique_ptr<HttpRequest> request(static_cast<HttpRequest*>(*context));
    *context = nullptr;
    static_cast<Server*>(server)->watch.await(socket_of(connection));
    if (request && !request->read_to_end) drain(request->socket);
}

MHD_Daemon* listen_on(const std::string& host, int port, Server& server) {
    int cause = EADDRNOTAVAIL;
    for (const sockaddr_storage& address : resolve(host, port)) {
        // With ITC, a connection's place is free as soon as its thread ends.
        unsigned flags = MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC;
        if (address.ss_family == AF_INET6) flags |= MHD_USE_DUAL_STACK;
        // The watch keeps the real limit. This one leaves room for those that it has just dropped.
        const auto connections = static_cast<unsigned>(2 * ClientWatch::places());
        // clang-format off
        MHD_Daemon* daemon = MHD_start_daemon(flags, 0, nullptr, nullptr, &on_progress, &server,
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
        if (daemon != nullptr) return daemon;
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
                const Responder& responder) {
    Server server{responder};
    const std::unique_ptr<MHD_Daemon, decltype(&MHD_stop_daemon)> daemon(
        listen_on(host, port, server), MHD_stop_daemon);
    const bool is_ipv6 = host.find(':') != std::string::npos;
    fmt::print("Serving on http://{}:{}/\n", is_ipv6 ? '[' + host + ']' : host,
               MHD_get_daemon_info(daemon.get(), MHD_DAEMON_INFO_BIND_PORT)->port);
    flush_output();
    for (;;) {
        std::this_thread::sleep_for(watch_interval);
        server.watch.drop_those_slower_than(timeout);
    }
}

}  // namespace moulin::tools
