#include "tools/site/site_files.hpp"

#include <fmt/ranges.h>
#include <gnutls/crypto.h>
#include <gnutls/gnutls.h>

#include <array>

#include "db/storage/file.hpp"
#include "game/error.hpp"
#include "game/json.hpp"
#include "game/text.hpp"
#include "tools/site/page_files.hpp"
#include "tools/terminal/shell.hpp"

namespace moulin::tools {
namespace {

/// Within the reader's folder.
constexpr const char* code_folder = "site";
constexpr const char* worker_file = "service_worker.js";

bool holds_reader(const std::filesystem::path& folder) {
    std::error_code ignored;
    return std::filesystem::exists(folder / code_folder / worker_file, ignored);
}

/// In the build's folder, or where `cmake --install` puts it.
std::filesystem::path find_reader() {
    std::error_code error;
    const auto program = std::filesystem::read_symlink("/proc/self/exe", error);
    const std::filesystem::path beside = error ? "./build" : program.parent_path();
    for (const auto& folder : {beside / "reader", beside / "../share/moulin/reader"}) {
        if (holds_reader(folder)) return folder;
    }
    const std::filesystem::path script = beside.parent_path() / "scripts/build-reader";
    if (beside.filename() == "build" && std::filesystem::exists(script, error)) {
        throw InputError(fmt::format(
            "the reader, which answers in the browser, is not built; build it with `{}`",
            shell_path(script)));
    }
    throw InputError(
        "the reader, which answers in the browser, is not installed; run scripts/build-reader in "
        "moulin's source, and name the folder that it makes with --reader");
}

/// A site uses this hash, since browsers have it built in.
std::array<unsigned char, 32> sha256(std::string_view bytes) {
    std::array<unsigned char, 32> digest{};
    const int status =
        gnutls_hash_fast(GNUTLS_DIG_SHA256, bytes.data(), bytes.size(), digest.data());
    if (status < 0) throw std::runtime_error(gnutls_strerror(status));
    return digest;
}

/// The SHA-256 as the option `integrity` of a browser's request takes it.
std::string integrity_of(std::string_view bytes) {
    auto digest = sha256(bytes);
    const gnutls_datum_t binary{digest.data(), digest.size()};
    gnutls_datum_t text{};
    if (gnutls_base64_encode2(&binary, &text) < 0) throw std::bad_alloc();
    std::string integrity = "sha256-" + std::string(text.data, text.data + text.size);
    gnutls_free(text.data);
    return integrity;
}

}  // namespace

std::string contents_of(const std::filesystem::path& file, std::uint64_t offset,
                        std::optional<std::uint64_t> size) {
    const File opened(file);
    std::string text(size.value_or(opened.size()), '\0');
    opened.read(offset, {reinterpret_cast<std::uint8_t*>(text.data()), text.size()});
    return text;
}

std::string content_name(std::string_view bytes) {
    const auto digest = sha256(bytes);
    return fmt::format("{:02x}", fmt::join(digest.begin(), digest.begin() + 6, ""));
}

StaticFiles static_files(const std::optional<std::filesystem::path>& reader) {
    if (reader && !holds_reader(*reader)) {
        throw InputError(
            fmt::format("{} holds no reader of this version; scripts/build-reader makes one",
                        printable(reader->string())));
    }
    // The page's scripts and styles, and the reader, by their paths within the page's folder.
    SiteFiles code;
    const std::filesystem::path folder = (reader ? *reader : find_reader()) / code_folder;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (!entry.is_regular_file()) continue;
        code[entry.path().lexically_relative(folder).string()] = contents_of(entry.path());
    }
    const std::string worker = code.extract(worker_file).mapped();
    Json integrities;
    for (const auto& [path, content] : code) integrities[path] = integrity_of(content);
    code[worker_file] = fmt::format("const integrities = {};\n{}", integrities.dump(), worker);

    StaticFiles site;
    // Through its list, the service worker's text depends on all the other code.
    std::string identity = code.at(worker_file);
    for (const auto& [path, content, digest] : page_files()) {
        const bool is_start = path == "/site/index.html";
        if (!is_start && !path.starts_with("/icon") && path != "/app.webmanifest") continue;
        site.files[std::filesystem::path(path).filename().string()] = content;
        identity += digest;
    }
    site.page_folder = site_pages + content_name(identity) + '/';
    for (const auto& [path, content] : code) site.files[site.page_folder + path] = content;
    // A service worker serves only what lies below it. The query makes an old copy of this file
    // harmless. Only the visitors of a site that moulin 1.0 wrote ask for it without one.
    site.files[worker_file] =
        fmt::format(R"(const pageFolder = location.search.match(/app\/\w+\//)?.[0] ?? "{}";
importScripts(pageFolder + "service_worker.js");
)",
                    site.page_folder);
    site.files[".nojekyll"] = "";  // GitHub Pages then serves the files as they are.
    return site;
}

}  // namespace moulin::tools
