#include "tools/site/site_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <system_error>

#include "db/error.hpp"
#include "game/json.hpp"
#include "game/text.hpp"
#include "tools/site/digest.hpp"
#include "tools/site/first_format.hpp"
#include "tools/terminal/output_file.hpp"

namespace moulin::tools {
namespace {

constexpr const char* ledger_file = ".moulin-site.json";

bool holds(const std::filesystem::path& file, std::string_view content) {
    std::error_code absent;
    return std::filesystem::file_size(file, absent) == content.size() &&
           contents_of(file) == content;
}

bool leaves_folder(const Written::value_type& entry) {
    const std::filesystem::path path = entry.first;
    return !path.is_relative() || std::find(path.begin(), path.end(), "..") != path.end();
}

bool is_piece(const std::filesystem::path& file) {
    return file.extension() == ".bin" &&
           file.stem().string().find_first_not_of("0123456789-") == std::string::npos;
}

}  // namespace

std::string contents_of(const std::filesystem::path& file) {
    const File opened(file);
    std::string text(opened.size(), '\0');
    opened.read(0, {reinterpret_cast<std::uint8_t*>(text.data()), text.size()});
    return text;
}

SiteFolder::SiteFolder(std::filesystem::path folder, SiteFiles files,
                       const std::vector<std::string>& piece_folders)
    : folder_(std::move(folder)), files_(std::move(files)) {
    for (const auto& [path, content] : files_) planned_.emplace(path, content_name(content));
    for (const std::string& path : piece_folders) planned_.emplace(path, "");
    create_folder(folder_);
    lock_.emplace(folder_);
    read_ledger();
    check_owners_files();
    // So that the next run knows these files, if this one is interrupted.
    others_.insert(planned_.begin(), planned_.end());
    write_ledger();
}

void SiteFolder::read_ledger() {
    const bool has_ledger = std::filesystem::exists(folder_ / ledger_file);
    const std::filesystem::path file = folder_ / (has_ledger ? ledger_file : site_file);
    if (!std::filesystem::exists(file)) {
        for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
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
    const Json ledger{{"last", last_}, {"others", others_}};
    const std::string text = ledger.dump() + '\n';
    if (!holds(folder_ / ledger_file, text)) {
        write_file(folder_ / ledger_file, text, IfExists::replace);
    }
}

void SiteFolder::check_owners_files() {
    std::vector<std::string> in_the_way;
    for (const auto& [path, content] : files_) {
        if (!std::filesystem::exists(folder_ / path) || holds(folder_ / path, content)) continue;
        const Written::value_type found{path, content_name(contents_of(folder_ / path))};
        if (last_.contains(found) || others_.contains(found)) continue;
        // A file in a subfolder is checked by its visitors' browsers, so an edit would break it.
        const bool may_stay =
            path.find('/') == std::string::npos && last_.contains({path, content_name(content)});
        (may_stay ? edited_ : in_the_way).push_back(path);
    }
    if (in_the_way.empty()) return;
    throw InputError(printable(fmt::format(
        "the site must replace files that may hold your own changes; move these out of {} and run "
        "the command again: {}",
        folder_.string(), fmt::join(in_the_way, ", "))));
}

// A site has too many pieces to sync each. The next run mends one that was cut short.
void SiteFolder::write_piece(const std::string& path, std::string_view content) {
    const std::filesystem::path target = folder_ / path;
    if (holds(target, content)) return;
    std::error_code reported_below;
    std::filesystem::create_directories(target.parent_path(), reported_below);
    File(target, O_WRONLY | O_CREAT | O_TRUNC)
        .write(0, {reinterpret_cast<const std::uint8_t*>(content.data()), content.size()});
}

void SiteFolder::write_files() {
    const auto write = [&](const std::string& path) {
        if (std::ranges::count(edited_, path) > 0 || holds(folder_ / path, files_.at(path))) return;
        create_folder((folder_ / path).parent_path());
        write_file(folder_ / path, files_.at(path), IfExists::replace);
    };
    for (const auto& file : files_) {
        if (file.first != site_file) write(file.first);
    }
    write(site_file);
}

std::vector<std::filesystem::path> SiteFolder::intact(const Written::value_type& entry) const {
    const auto& [path, name] = entry;
    std::vector<std::filesystem::path> files;
    if (std::error_code absent; path.ends_with('/')) {
        for (const auto& file : std::filesystem::directory_iterator(folder_ / path, absent)) {
            if (is_piece(file.path())) files.push_back(file.path());
        }
    } else if (std::filesystem::is_regular_file(folder_ / path, absent) &&
               (name.empty() || name == content_name(contents_of(folder_ / path)))) {
        files.push_back(folder_ / path);
    }
    return files;
}

SiteSize SiteFolder::replaced(const Choice& chosen) const {
    SiteSize size;
    for (const auto& entry : last_) {
        if (planned_.contains(entry) || !chosen(entry.first)) continue;
        for (const auto& file : intact(entry)) {
            size = size + SiteSize{1, std::filesystem::file_size(file)};
        }
    }
    return size;
}

std::uint64_t SiteFolder::remove_earlier(const Choice& stays) {
    std::uint64_t removed = 0;
    Written staying;
    others_.insert(last_.begin(), last_.end());
    for (const auto& entry : others_) {
        if (planned_.contains(entry) || files_.contains(entry.first)) continue;
        if (last_.contains(entry) && stays(entry.first)) {
            staying.insert(entry);
            continue;
        }
        for (const auto& file : intact(entry)) removed += std::filesystem::remove(file) ? 1 : 0;
        // Its folders go too, as far as they are empty.
        std::error_code not_empty;
        auto above = std::filesystem::path(entry.first).parent_path();
        while (!above.empty() && std::filesystem::is_empty(folder_ / above, not_empty)) {
            std::filesystem::remove(folder_ / above, not_empty);
            above = above.parent_path();
        }
    }
    last_ = planned_;
    others_ = std::move(staying);
    write_ledger();
    return removed;
}

}  // namespace moulin::tools
