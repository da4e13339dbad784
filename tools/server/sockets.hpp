#pragma once

#include <sys/socket.h>

#include <cstddef>
#include <string>
#include <vector>

// The few things that the server needs of sockets and libmicrohttpd does not offer.

namespace moulin::tools {

/// The addresses that a name or a numeric address stands for; none if it is unknown.
[[nodiscard]] std::vector<sockaddr_storage> resolve(const std::string& host, int port);

/// Whether only this machine can reach a server that listens on `host`.
[[nodiscard]] bool is_loopback(const std::string& host);

/// How many clients there is room for, within the limit on open files.
[[nodiscard]] std::size_t client_capacity();

/// Whether the other end has closed the connection. It neither blocks nor takes any input.
[[nodiscard]] bool has_hung_up(int socket);

/// Ends the output and discards input for at most a second. Closing with input unread would reset
/// the connection, and the client would lose the reply that says why (RFC 9112, 9.6).
void drain(int socket);

}  // namespace moulin::tools
