#include "tools/site/digest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gnutls/crypto.h>
#include <gnutls/gnutls.h>

#include <array>
#include <new>
#include <stdexcept>

namespace moulin::tools {
namespace {

std::array<unsigned char, 32> sha256(std::string_view bytes) {
    std::array<unsigned char, 32> digest{};
    const int status =
        gnutls_hash_fast(GNUTLS_DIG_SHA256, bytes.data(), bytes.size(), digest.data());
    if (status < 0) throw std::runtime_error(gnutls_strerror(status));
    return digest;
}

}  // namespace

std::string content_name(std::string_view bytes) {
    const auto digest = sha256(bytes);
    return fmt::format("{:02x}", fmt::join(digest.begin(), digest.begin() + 6, ""));
}

std::string integrity_of(std::string_view bytes) {
    auto digest = sha256(bytes);
    const gnutls_datum_t binary{digest.data(), digest.size()};
    gnutls_datum_t text{};
    if (gnutls_base64_encode2(&binary, &text) < 0) throw std::bad_alloc();
    std::string integrity = "sha256-" + std::string(text.data, text.data + text.size);
    gnutls_free(text.data);
    return integrity;
}

}  // namespace moulin::tools
