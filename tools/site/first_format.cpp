#include "tools/site/first_format.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <string>

#include "db/format/manifest.hpp"
#include "tools/site/digest.hpp"

namespace moulin::tools {

Written written_in_first_format(const std::filesystem::path& folder, Json site) {
    const auto checksum = [](const std::string& text) {
        return fmt::format("{:016x}", XXH3_64bits(text.data(), text.size()));
    };
    const auto note = [&](Written& written, const std::string& path) {
        std::string text = std::filesystem::exists(folder / path) ? contents_of(folder / path) : "";
        written.emplace(path, content_name(text));
        return text;
    };
    const std::string version = site.value("version", "none");
    site.erase("version");

    Written page;
    std::string checksums;
    for (const std::string path : site.at("files")) {
        std::string text = note(page, path);
        if (const auto at = text.find(version); at != std::string::npos) {
            text.replace(at, version.size(), "__MOULIN_SITE_VERSION__");
        }
        checksums += checksum(text);
    }

    Written written;
    note(written, site_file);
    for (const auto& database : site.at("databases")) {
        const std::string place = site_databases + database.at("name").get<std::string>() + '/';
        const std::string text = note(written, place + listing_file);
        checksums += checksum(text);
        const bool was_copied =
            database.at("listing") == database.at("url").get<std::string>() + listing_file;
        if (text.empty() || !was_copied) continue;
        const auto listing = parse_json(text);
        written.emplace(place + manifest_file, "");
        for (const auto& file : listing.at("files").items()) {
            written.emplace(place + file.key(), "");
            for (int number = 0;; ++number) {
                const std::string part = fmt::format("{}{}.{:03}", place, file.key(), number);
                if (!std::filesystem::exists(folder / part)) break;
                written.emplace(part, "");
            }
        }
    }
    if (checksum(checksums + site.dump()) == version) written.merge(page);
    return written;
}

}  // namespace moulin::tools
