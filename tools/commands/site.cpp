#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/text.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/site/site_database.hpp"
#include "tools/site/static_files.hpp"
#include "tools/terminal/progress_display.hpp"

namespace moulin::tools {
namespace {

/// A path as a relative URL.
std::string escaped_path(std::string_view path) {
    std::string url;
    for (const char letter : path) {
        const bool plain = is_letter(letter) || is_digit(letter) ||
                           std::string_view("-._/").find(letter) != std::string_view::npos;
        url += plain ? std::string(1, letter)
                     : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    }
    return url;
}

/// Whether the address has a user or a password before its host, or a parameter in its path.
bool holds_credential(std::string_view url) {
    if (url.find_first_of(";=") != std::string_view::npos) return true;
    if (!take_prefix(url, {"https://", "http://", "//"})) return false;
    while (url.starts_with('/')) url.remove_prefix(1);
    const std::string_view host = url.substr(0, url.find('/'));
    // A slash in a password makes its beginning look like a port.
    const bool has_port = host.find(':') != std::string_view::npos;
    return (has_port ? url : host).find('@') != std::string_view::npos;
}

/// With a slash at its end. A refusal does not repeat the address, which may hold a secret.
std::string folder_url(std::string url) {
    if (holds_credential(url)) {
        throw InputError(
            "--db-url takes no user, password or token, since every visitor can read the address; "
            "leave it out, and let anyone read that folder");
    }
    const auto is_unfit = [](unsigned char letter) {
        return letter <= ' ' || letter > '~' || letter == '?' || letter == '#' || letter == '\\';
    };
    std::string_view rest = url;
    if (!take_prefix(rest, {"https://", "http://", "/", "../"}) || rest.empty() ||
        std::ranges::any_of(url, is_unfit)) {
        throw InputError(
            "--db-url takes a folder's address with no query, such as "
            "https://example.org/nine-100/ or /data/nine-100/");
    }
    if (!url.ends_with('/')) url += '/';
    return url;
}

struct WriteSite {
    RuleOptions rule_options;
    std::string folder;
    std::vector<std::string> also;
    std::optional<std::string> db_url;
    std::optional<std::uint64_t> max_file_size;
    std::optional<std::string> reader;

    void declare(Command& command) {
        command.option("folder", "DIR", folder, "Where to write: a new folder, or an earlier site");
        command.require("folder");
        rule_options.declare(command);
        command.option("--also", "DIR", also, "Offer the database in this folder too");
        command.option("--db-url", "URL", db_url,
                       "Read the first database from this address, instead of copying it");
        command.size_option("--max-file-size", max_file_size,
                            "Split larger files, for a host that limits them, such as 25M");
        command.option("--reader", "DIR", reader,
                       "What scripts/build-reader made (default: beside this program)");
    }

    [[nodiscard]] std::vector<SiteDatabase> chosen_databases() const {
        std::vector<Database> opened{rule_options.open(0)};
        for (const std::string& other : also) opened.emplace_back(other, 0);
        std::vector<SiteDatabase> databases;
        for (const Database& database : opened) {
            const SiteDatabase added(database, max_file_size);
            if (std::ranges::count(databases, added.name(), &SiteDatabase::name) > 0) {
                throw InputError(fmt::format("two of the databases' folders are named {}",
                                             in_quotes(added.name())));
            }
            added.check_target(folder);
            databases.push_back(added);
        }
        return databases;
    }

    /// Only sectors are split.
    void check_size(const std::string& path, std::size_t size) const {
        if (size <= max_file_size.value_or(size)) return;
        throw InputError(fmt::format("--max-file-size must be at least {}K, which {} needs",
                                     (size + 1023) / 1024, path));
    }

    [[nodiscard]] Status run() const {
        if (folder.empty()) throw InputError("name the site's folder, not an empty word");
        const std::string elsewhere = db_url ? folder_url(*db_url) : "";
        SiteFiles files = static_files(reader);
        const auto largest = std::ranges::max_element(
            files, {}, [](const auto& file) { return file.second.size(); });
        check_size(largest->first, largest->second.size());
        const std::vector<SiteDatabase> databases = chosen_databases();

        nlohmann::ordered_json site;
        site["format"] = site_format;
        std::string identity;
        for (const auto& [path, content] : files) {
            site["files"].push_back(path);
            identity += version_of(content);
        }
        for (const SiteDatabase& database : databases) {
            check_size(database.place() + listing_file, database.listing().size());
            const std::string place = escaped_path(database.place());
            auto& entry = site["databases"].emplace_back();
            entry["name"] = database.name();
            entry["listing"] = place + listing_file;
            entry["url"] = db_url && &database == &databases.front() ? elsewhere : place;
            identity += version_of(database.listing());
        }
        const std::string version = version_of(identity + site.dump());
        site["version"] = version;
        stamp_version(files, version);

        SiteFolder target(folder);
        for (const SiteDatabase& database : databases) {
            database.write_listing(target);
            if (!db_url || &database != &databases.front()) database.write_files(target);
        }
        for (const auto& [path, content] : files) target.write(path, content);
        target.finish(site.dump() + '\n');
        report(target, databases, elsewhere);
        return Status::success;
    }

    void report(const SiteFolder& target, const std::vector<SiteDatabase>& databases,
                const std::string& elsewhere) const {
        std::string names;
        for (const SiteDatabase& each : databases)
            names += (names.empty() ? "" : ", ") + each.name();
        fmt::print("The site in {} offers {}: {} files, {}.\n", printable(folder), names,
                   target.files(), bytes_text(target.bytes()));
        if (target.files_removed() > 0) {
            fmt::print("Removed {} of the earlier site's files.\n", target.files_removed());
        }
        fmt::print("Upload the folder to any web host that serves byte ranges.\n");
        if (!db_url) return;
        fmt::print("The files of {}{} must be at {}\n", databases.front().name(),
                   max_file_size ? ", split at the same size," : "", elsewhere);
    }
};

}  // namespace

void add_site(CommandLine& line) {
    line.add<WriteSite>("site", "Write the explorer and a database as files for any web host");
}

}  // namespace moulin::tools
