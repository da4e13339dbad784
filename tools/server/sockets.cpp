#include "tools/server/sockets.hpp"

#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstring>

namespace moulin::tools {
namespace {

constexpr std::size_t max_clients = 400;
constexpr std::chrono::seconds drain_time{1};

bool is_loopback_address(const sockaddr_storage& address) {
    if (address.ss_family == AF_INET6) {
        const in6_addr& bytes = reinterpret_cast<const sockaddr_in6&>(address).sin6_addr;
        return IN6_IS_ADDR_LOOPBACK(&bytes) ||
               (IN6_IS_ADDR_V4MAPPED(&bytes) && bytes.s6_addr[12] == IN_LOOPBACKNET);
    }
    const in_addr& bytes = reinterpret_cast<const sockaddr_in&>(address).sin_addr;
    return ntohl(bytes.s_addr) >> 24 == IN_LOOPBACKNET;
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

bool is_loopback(const std::string& host) {
    const std::vector<sockaddr_storage> addresses = resolve(host, 0);
    return std::all_of(addresses.begin(), addresses.end(), is_loopback_address);
}

std::size_t client_capacity() {
    rlimit files{};
    if (getrlimit(RLIMIT_NOFILE, &files) != 0) return max_clients;
    // A client takes a socket, and a sector's file while a block is read for it.
    return std::min<rlim_t>(max_clients, files.rlim_cur * 2 / 5);
}

bool has_hung_up(int socket) {
    pollfd input{socket, POLLIN, 0};
    char next = 0;
    return poll(&input, 1, 0) > 0 && recv(socket, &next, 1, MSG_PEEK) <= 0;
}

void drain(int socket) {
    using std::chrono::steady_clock;
    shutdown(socket, SHUT_WR);
    const auto deadline = steady_clock::now() + drain_time;
    std::array<char, 16384> discarded{};
    for (auto now = steady_clock::now(); now < deadline; now = steady_clock::now()) {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - now);
        pollfd input{socket, POLLIN, 0};
        if (poll(&input, 1, static_cast<int>(left.count())) <= 0) return;
        if (recv(socket, discarded.data(), discarded.size(), 0) <= 0) return;
    }
}

}  // namespace moulin::tools
