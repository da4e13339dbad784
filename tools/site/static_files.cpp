#include "tools/site/static_files.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <system_error>

#include "game/error.hpp"
#include "game/text.hpp"
#include "tools/site/digest.hpp"
#include "tools/site/page_files.hpp"
#include "tools/terminal/shell.hpp"

namespace moulin::tools {
namespace {

constexpr const char* workbox_file = "site/workbox.js";

bool holds_reader(const std::filesystem::path& folder) {
    std::error_code ignored;
    return std::filesystem::exists(folder / workbox_file, ignored);
}

std::filesystem::path program_folder() {
    std::error_code error;
    const auto path = std::filesystem::read_symlink("/proc/self/exe", error);
    return error ? std::filesystem::path(".") / "build" : path.parent_path();
}

/// In the build's folder, or where `cmake --install` puts it.
std::filesystem::path find_reader() {
    const std::filesystem::path beside = program_folder();
    for (const auto& folder : {beside / "reader", beside / "../share/moulin/reader"}) {
        if (holds_reader(folder)) return folder;
    }
    const std::filesystem::path script = beside.parent_path() / "scripts/build-reader";
    std::error_code ignored;
    if (beside.filename() == "build" && std::filesystem::exists(script, ignored)) {
        throw InputError(fmt::format(
            "the reader, which answers in the browser, is not built; build it with `{}`",
            shell_path(script)));
    }
    throw InputError(
        "the reader, which answers in the browser, is not installed; run scripts/build-reader in "
        "moulin's source, and name the folder that it makes with --reader");
}

/// The page's scripts and styles, and the reader, by their paths within the page's folder.
SiteFiles page_code(const std::filesystem::path& reader) {
    SiteFiles code;
    for (const auto& entry : std::filesystem::directory_iterator(reader)) {
        const std::string name = entry.path().filename().string();
        if (name == "wasm.bin" || (name.ends_with(".js") && name != "node.js")) {
            code["reader/" + name] = contents_of(entry.path());
        }
    }
    for (const PageFile& file : page_files()) {
        if (file.path.ends_with(".js") || file.path.ends_with(".css")) {
            code[std::string(file.path.substr(1))] = file.content;
        }
        // It names the styles. Hosts redirect and rewrite a file that ends in .html.
        if (file.path == "/index.html") code["index.txt"] = file.content;
    }
    return code;
}

}  // namespace

StaticFiles static_files(const std::optional<std::filesystem::path>& reader) {
    if (reader && !holds_reader(*reader)) {
        throw InputError(
            fmt::format("{} holds no reader of this version; scripts/build-reader makes one",
                        printable(reader->string())));
    }
    const std::filesystem::path reader_folder = reader ? *reader : find_reader();
    SiteFiles code = page_code(reader_folder);
    const std::string own_worker = code.extract("service_worker.js").mapped();
    nlohmann::ordered_json integrities;
    for (const auto& [path, content] : code) integrities[path] = integrity_of(content);
    code["service_worker.js"] =
        fmt::format("{}\nconst integrities = {};\n{}", contents_of(reader_folder / workbox_file),
                    integrities.dump(), own_worker);

    StaticFiles site;
    // Through its list, the service worker's text depends on all the other code.
    std::string identity = code.at("service_worker.js");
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
    site.files["service_worker.js"] =
        fmt::format(R"(const pageFolder = new URL(location).searchParams.get("page") ?? "{}";
importScripts(pageFolder + "service_worker.js");
)",
                    site.page_folder);
    site.files[".nojekyll"] = "";  // GitHub Pages then serves the files as they are.
    return site;
}

}  // namespace moulin::tools
