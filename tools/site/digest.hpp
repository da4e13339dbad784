#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gnutls/crypto.h>
#include <gnutls/gnutls.h>

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>

namespace moulin::tools {

/// A site uses this hash, since browsers have it built in.
[[nodiscard]] inline std::array<unsigned char, 32> sha256(std::string_view bytes) {
    std::array<unsigned char, 32> digest{};
    const int status =
        gnutls_hash_fast(GNUTLS_DIG_SHA256, bytes.data(), bytes.size(), digest.data());
    if (status < 0) throw std::runtime_error(gnutls_strerror(status));
    return digest;
}

/// The first twelve hex digits of the SHA-256 of some bytes. A site names its files by them.
[[nodiscard]] inline std::string content_name(std::string_view bytes) {
    const auto digest = sha256(bytes);
    return fmt::format("{:02x}", fmt::join(digest.begin(), digest.begin() + 6, ""));
}

}  // namespace moulin::tools
