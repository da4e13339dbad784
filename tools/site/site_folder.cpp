#include "tools/site/site_folder.hpp"

#include <fcntl.h>
#include <fmt/ranges.h>
#include <xxhash.h>

#include <algorithm>

#include "db/error.hpp"
#include "db/format/manifest.hpp"
#include "game/json.hpp"
#include "game/text.hpp"
#include "tools/terminal/output_file.hpp"

namespace moulin::tools {
namespace fs = std::filesystem;
namespace {

constexpr const char* ledger_file = ".moulin-site.json";

bool holds(const fs::path& file, std::string_view content) {
    std::error_code absent;
    return fs::file_size(file, absent) == content.size() && contents_of(file) == content;
}

bool leaves_folder(const Written::value_type& entry) {
    const fs::path path = entry.first;
    return !path.is_relative() || std::find(path.begin(), path.end(), "..") != path.end();
}

bool is_piece(const fs::path& file) {
    return file.extension() == ".bin" &&
           file.stem().string().find_first_not_of("0123456789-") == std::string::npos;
}

/// What moulin 1.0 wrote into a site's folder, from its site.json. That has one checksum for all
/// files of the page, so if one of them was edited, they all count as the owner's.
Written written_in_first_format(const fs::path& folder, Json site) {
    const auto checksum = [](const std::string& text) {
        return fmt::format("{:016x}", XXH3_64bits(text.data(), text.size()));
    };
    const auto note = [&](Written& written, const std::string& path) {
        std::string text = fs::exists(folder / path) ? contents_of(folder / path) : "";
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
                if (!fs::exists(folder / part)) break;
                written.emplace(part, "");
            }
        }
    }
    if (checksum(checksums + site.dump()) == version) written.merge(page);
    return written;
}

}  // namespace

SiteFolder::SiteFolder(fs::path folder, SiteFiles files, Written pieces)
    : folder_(std::move(folder)), files_(std::move(files)), planned_(std::move(pieces)) {
    for (const auto& [path, content] : files_) planned_.emplace(path, content_name(content));
    create_folder(folder_);
    lock_.emplace(folder_);
    read_ledger();
    check_owners_files();
    // So that the next run knows these files, if this one is interrupted.
    others_.insert(planned_.begin(), planned_.end());
    write_ledger();
}

void SiteFolder::read_ledger() {
    const bool has_ledger = fs::exists(folder_ / ledger_file);
    const fs::path file = folder_ / (has_ledger ? ledger_file : site_file);
    if (!fs::exists(file)) {
        for (const auto& entry : fs::directory_iterator(folder_)) {
            const std::string name = entry.path().filename().string();
            if (name.starts_with('.')) continue;
            throw InputError(
                fmt::format("{} holds other files, such as {}; name a new or empty folder",
                            printable(folder_.string()), in_quotes(name)));
        }
        return;
    }
    try {
        const auto found = parse_json(contents_of(file));
        if (has_ledger) {
            found.at("last").get_to(last_);
            found.at("others").get_to(others_);
        } else if (found.value("kind", "") != site_kind) {
            others_ = written_in_first_format(folder_, found);
        }
    } catch (const Json::exception&) {
        throw InputError(fmt::format("{} is not moulin's; name a new or empty folder",
                                     printable(file.string())));
    }
    std::erase_if(last_, leaves_folder);
    std::erase_if(others_, leaves_folder);
}

void SiteFolder::write_ledger() const {
    write(ledger_file, Json{{"last", last_}, {"others", others_}}.dump() + '\n');
}

void SiteFolder::check_owners_files() {
    std::set<std::string> in_the_way;
    for (const auto& [path, content] : files_) {
        if (!fs::exists(folder_ / path) || holds(folder_ / path, content)) continue;
        const Written::value_type found{path, content_name(contents_of(folder_ / path))};
        if (last_.contains(found) || others_.contains(found)) continue;
        // A file in a subfolder is checked by its visitors' browsers, so an edit would break it.
        const bool may_stay =
            path.find('/') == std::string::npos && last_.contains({path, content_name(content)});
        (may_stay ? edited_ : in_the_way).insert(path);
    }
    if (in_the_way.empty()) return;
    throw InputError(printable(fmt::format(
        "the site must replace files that may hold your own changes; move these out of {} and run "
        "the command again: {}",
        folder_.string(), fmt::join(in_the_way, ", "))));
}

// A site has too many pieces to sync each. The next run mends one that was cut short.
void SiteFolder::write_piece(const std::string& path, std::string_view content) {
    const fs::path target = folder_ / path;
    if (holds(target, content)) return;
    std::error_code reported_below;
    fs::create_directories(target.parent_path(), reported_below);
    File(target, O_WRONLY | O_CREAT | O_TRUNC)
        .write(0, {reinterpret_cast<const std::uint8_t*>(content.data()), content.size()});
}

void SiteFolder::write_files() {
    for (const auto& [path, content] : files_) {
        if (path != site_file && !edited_.contains(path)) write(path, content);
    }
    if (!edited_.contains(site_file)) write(site_file, files_.at(site_file));
}

void SiteFolder::write(const std::string& path, std::string_view content) const {
    if (holds(folder_ / path, content)) return;
    create_folder((folder_ / path).parent_path());
    write_file(folder_ / path, content, IfExists::replace);
}

bool SiteFolder::is_needed(const Written::value_type& entry) const {
    return planned_.contains(entry) || files_.contains(entry.first);
}

std::vector<fs::path> SiteFolder::intact(const Written::value_type& entry) const {
    const auto& [path, name] = entry;
    std::vector<fs::path> files;
    if (std::error_code absent; path.ends_with('/')) {
        for (const auto& file : fs::directory_iterator(folder_ / path, absent)) {
            if (is_piece(file.path())) files.push_back(file.path());
        }
    } else if (fs::is_regular_file(folder_ / path, absent) &&
               (name.empty() || name == content_name(contents_of(folder_ / path)))) {
        files.push_back(folder_ / path);
    }
    return files;
}

Written SiteFolder::replaced(const std::vector<std::string>& folders) const {
    Written found;
    for (const auto& entry : last_) {
        const auto is_above = [&](const std::string& place) {
            return entry.first.starts_with(place);
        };
        if (!is_needed(entry) && std::ranges::any_of(folders, is_above)) found.insert(entry);
    }
    return found;
}

SiteSize SiteFolder::size_of(const Written& entries) const {
    SiteSize size;
    for (const auto& entry : entries) {
        for (const auto& file : intact(entry)) size = size + SiteSize{1, fs::file_size(file)};
    }
    return size;
}

std::uint64_t SiteFolder::remove_earlier(const Written& staying) {
    std::uint64_t removed = 0;
    others_.insert(last_.begin(), last_.end());
    for (const auto& entry : others_) {
        if (is_needed(entry) || staying.contains(entry)) continue;
        for (const auto& file : intact(entry)) removed += fs::remove(file) ? 1 : 0;
        // Its folders go too, as far as they are empty.
        std::error_code not_empty;
        auto above = fs::path(entry.first).parent_path();
        while (!above.empty() && fs::is_empty(folder_ / above, not_empty)) {
            fs::remove(folder_ / above, not_empty);
            above = above.parent_path();
        }
    }
    last_ = planned_;
    others_ = staying;
    write_ledger();
    return removed;
}

}  // namespace moulin::tools
