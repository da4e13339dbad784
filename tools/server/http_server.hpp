#pragma once

#include "tools/server/responder.hpp"

namespace moulin::tools {

/// Prints its address, and then speaks HTTP through libmicrohttpd, with a thread for each
/// connection, until the process ends.
///
/// Port 0 is any free one. A client has `timeout` to begin a request, again to finish it, and again
/// to take the reply. Throws InputError if the address cannot be had.
[[noreturn]] void serve_http(const std::string& host, int port, std::chrono::seconds timeout,
                             const Responder& responder);

}  // namespace moulin::tools
