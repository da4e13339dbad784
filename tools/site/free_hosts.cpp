#include "tools/site/free_hosts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "tools/terminal/progress_display.hpp"
#include "tools/terminal/shell.hpp"

namespace moulin::tools {

bool fits_free_hosts(SiteSize size) {
    return size.files <= 20'000 && size.bytes <= 1'000'000'000;
}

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
            if (each.search_depth() >= depth) continue;
            const std::uint64_t bytes = each.size().bytes;
            const auto saved = bytes - bytes * percent.at(depth) / percent.at(each.search_depth());
            after.bytes -= saved;
            after.files -= saved / each.piece_size();
            commands += fmt::format("    {} repack --db {} --smallest{}\n", program(),
                                    shell_path(each.folder()),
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

}  // namespace moulin::tools
