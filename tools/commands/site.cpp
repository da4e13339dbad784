#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <span>

#include "game/json.hpp"
#include "game/text.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/site/site_database.hpp"
#include "tools/terminal/output_file.hpp"
#include "tools/terminal/progress_display.hpp"
#include "tools/terminal/shell.hpp"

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

/// Whether both Cloudflare Pages and GitHub Pages take a site of that size.
bool fits_free_hosts(SiteSize size) {
    return size.files <= 20'000 && size.bytes <= 1'000'000'000;
}

/// Lines that say where a site can go. If it is too large for those hosts, they name the commands
/// that would make the databases in it small enough.
std::string hosting_advice(SiteSize size, std::span<const SiteDatabase> copied) {
    if (fits_free_hosts(size)) {
        return "Upload the folder to a web host, such as Cloudflare Pages or GitHub Pages.\n";
    }
    const std::string limits =
        "That is too large for free hosts: GitHub Pages takes 1 GB, and Cloudflare Pages 20,000 "
        "files.\n";
    // The size of `nine` by the depth of its search, in percent of its size as solved.
    constexpr std::array<std::uint64_t, 4> percent{100, 30, 21, 18};
    for (int depth = 1; depth < std::ssize(percent); ++depth) {
        SiteSize after = size;
        std::string commands;
        for (const SiteDatabase& each : copied) {
            if (each.search_depth >= depth) continue;
            const std::uint64_t bytes = each.size.bytes;
            const auto saved = bytes - bytes * percent.at(depth) / percent.at(each.search_depth);
            after.bytes -= saved;
            after.files -= saved / each.piece_size;
            commands += fmt::format("    {} repack --db {} --smallest{}\n", program(),
                                    shell_path(each.folder),
                                    depth > 1 ? fmt::format(" --search {}", depth) : "");
        }
        if (!fits_free_hosts(after)) continue;
        return fmt::format("{}To bring it to about {}, run this and write the site again:\n{}",
                           limits, bytes_text(after.bytes), commands);
    }
    return limits +
           "No repack would make it fit. Upload it to a host with more room, such as S3, or put "
           "the database there and name it with --db-url.\n";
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
                            "Write no larger file, for a host that limits them, such as 1M");
        command.option("--reader", "DIR", reader,
                       "What scripts/build-reader made (default: beside this program)");
    }

    [[nodiscard]] std::vector<SiteDatabase> chosen_databases() const {
        std::vector<Database> opened{rule_options.open(0)};
        for (const std::string& other : also) opened.emplace_back(other, 0);
        std::vector<SiteDatabase> databases;
        for (const Database& database : opened) {
            // The files there are an earlier site's, and may be removed.
            if (same_file(std::filesystem::canonical(database.folder()).parent_path(),
                          std::filesystem::path(folder) / site_databases)) {
                throw InputError(
                    fmt::format("{} lies in the site itself; name a database outside it",
                                printable(database.folder().string())));
            }
            const SiteDatabase added(database, max_file_size.value_or(UINT64_MAX));
            if (std::ranges::count(databases, added.name, &SiteDatabase::name) > 0) {
                throw InputError(fmt::format("two of the databases' folders are named {}",
                                             in_quotes(added.name)));
            }
            databases.push_back(added);
        }
        return databases;
    }

    [[nodiscard]] Status run() const {
        if (folder.empty()) throw InputError("name the site's folder, not an empty word");
        const std::string elsewhere = db_url ? folder_url(*db_url) : "";
        auto [page_folder, files] = static_files(reader);
        ProgressDisplay display("writing the site");
        const std::vector<SiteDatabase> databases = chosen_databases();
        const auto copied = std::span(databases).subspan(db_url ? 1 : 0);

        // Neither the index nor a listing has the key "format". The page of moulin 1.0 would take
        // such a file for its own, and delete its visitor's copy of the database.
        Json index{{"kind", site_kind}, {"page", page_folder}};
        std::vector<std::string> names;
        for (const SiteDatabase& each : databases) {
            const std::string listing = each.place + content_name(each.listing) + ".json";
            files[listing] = each.listing;
            index["databases"].push_back({{"name", each.name}, {"listing", escaped_path(listing)}});
            names.push_back(each.name);
        }
        if (db_url) index["databases"][0]["url"] = elsewhere;
        files[site_file] = index.dump() + '\n';

        SiteSize size;
        std::uint64_t largest = 0;
        Written pieces;
        for (const SiteDatabase& each : copied) {
            // For a reader that is given the database's own address.
            files[each.place + listing_file] = each.listing;
            for (const SiteDatabase::Part& part : each.parts) pieces.emplace(part.place, "");
            size = size + each.size;
            largest = std::max(largest, each.piece_size);
        }
        for (const auto& [path, content] : files) {
            size = size + SiteSize{1, content.size()};
            largest = std::max<std::uint64_t>(largest, content.size());
        }
        if (largest > max_file_size.value_or(largest)) {
            throw InputError(
                fmt::format("--max-file-size must be at least {}K, which the site needs",
                            (largest + 1023) / 1024));
        }

        SiteFolder target(folder, std::move(files), std::move(pieces));
        for (const SiteDatabase& each : copied) each.write_pieces(target);
        target.write_files();
        display.end();

        fmt::print("The site in {} offers {}: {} files, {}.\n", printable(folder),
                   fmt::join(names, ", "), size.files, bytes_text(size.bytes));
        clear_up(target, size, databases);
        fmt::print("{}", hosting_advice(size, copied));
        if (db_url) fmt::print("The files of {} must be at {}\n", databases[0].name, elsewhere);
        return Status::success;
    }

    /// A cache may serve the replaced index for hours, so the files that it names stay for one more
    /// run. Those of a database go at once if it is withdrawn, or if the hosts have no room.
    static void clear_up(SiteFolder& target, SiteSize size, std::span<const SiteDatabase> offered) {
        std::vector<std::string> places{site_pages};
        for (const SiteDatabase& each : offered) places.push_back(each.place);
        Written stays = target.replaced(places);
        if (!fits_free_hosts(size + target.size_of(stays))) stays = target.replaced({site_pages});
        if (const SiteSize left = target.size_of(stays); left.files > 0) {
            fmt::print("Until the next run, {} files of the earlier site stay too ({}).\n",
                       left.files, bytes_text(left.bytes));
        }
        if (const std::uint64_t removed = target.remove_earlier(stays); removed > 0) {
            fmt::print("Removed {} of the earlier site's files.\n", removed);
        }
        for (const std::string& path : target.edited()) fmt::print("Kept your own {}.\n", path);
    }
};

}  // namespace

void add_site(CommandLine& line) {
    line.add<WriteSite>("site", "Write the explorer and a database as files for a web host");
}

}  // namespace moulin::tools
