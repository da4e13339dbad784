#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

#include "analysis/data/reachable.hpp"
#include "analysis/data/sampling.hpp"
#include "api/json/database_json.hpp"
#include "game/notation.hpp"
#include "game/options/rule_table.hpp"
#include "game/text.hpp"
#include "game/words.hpp"
#include "solver/system/machine.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/options/shared_options.hpp"
#include "tools/terminal/progress_display.hpp"
#include "tools/terminal/table_cells.hpp"

namespace moulin::tools {
namespace {

using Sectors = std::vector<SectorStatistics>;

constexpr std::array count_headings{"wins", "draws", "losses"};
constexpr std::array share_headings{"won", "drawn", "lost"};

/// Each column is a key of the sectors in the JSON.
void print_tsv(const api::Json& sectors, bool reachable) {
    std::string header =
        "mover\topponent\thand_mover\thand_opponent\twins\tdraws\tlosses\tlongest_win\t"
        "longest_loss\twin_classes\tdraw_classes\tloss_classes\tlongest_win_position\t"
        "longest_loss_position\tbytes";
    if (reachable) {
        header +=
            "\treachable_classes\treachable_win_classes\treachable_draw_classes"
            "\treachable_loss_classes";
    }
    fmt::print("{}\n", header);
    for (const api::Json& sector : sectors) {
        for (std::string_view columns = header; !columns.empty();) {
            const api::Json& value = sector[std::string(take_word(columns))];
            const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
            fmt::print("{}{}", value.is_null() ? "" : text, columns.empty() ? '\n' : '\t');
        }
    }
}

void print_histogram_tsv(const Sectors& sectors) {
    fmt::print(
        "mover\topponent\thand_mover\thand_opponent\tdistance\twins\tlosses\twin_classes\t"
        "loss_classes\n");
    for (const SectorStatistics& found : sectors) {
        const Sector sector = found.sector;
        for (const auto& [distance, tally] : found.by_distance) {
            fmt::print("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n", sector.mover, sector.opponent,
                       sector.hand_mover, sector.hand_opponent, distance,
                       tally.boards[Outcome::win], tally.boards[Outcome::loss],
                       tally.classes[Outcome::win], tally.classes[Outcome::loss]);
        }
    }
}

/// The bars are logarithmic, since the counts span many powers of ten.
void print_histogram(const SectorStatistics& sum) {
    fmt::print("\n{:>5} {:>13} {:>13}  (a mark for each doubling)\n", "plies", "wins", "losses");
    for (const auto& [distance, tally] : sum.by_distance) {
        fmt::print("{:>5} {:>13} {:>13}  {}\n", distance, tally.boards[Outcome::win],
                   tally.boards[Outcome::loss],
                   std::string(std::bit_width(tally.boards.total()), '#'));
    }
}

/// The shares that are won, drawn and lost.
std::array<std::string, 3> shares_of(const OutcomeCounts& counts) {
    const auto share = [&](Outcome outcome) {
        return percent_text(counts[outcome], counts.total());
    };
    return {share(Outcome::win), share(Outcome::draw), share(Outcome::loss)};
}

void print_table(const Database& database, const Sectors& sectors, const SectorStatistics& sum) {
    const Rules& rules = database.rules();
    fmt::print("{}, move limit {}, {}: {} of {} sectors\n", printable(rules.name),
               cell(rules.move_limit, "none"),
               database.has_distances() ? "distance to " + to_string(rules.metric) : "values only",
               sectors.size(), database.graph().sectors().size());
    fmt::print("Rules: {}.\nCounted by moulin {}.\n", describe(rules), MOULIN_VERSION);
    fmt::print(
        "A sector counts the mover's and the opponent's stones on the board, then in hand.\n"
        "The table counts boards, so symmetric positions count apart.\n\n");
    constexpr const char* row = "{:<11} {:>13} {:>8} {:>8} {:>11} {:>7}\n";
    const auto print_row = [&](const std::string& name, const SectorStatistics& found) {
        fmt::print(row, name, fmt::join(found.boards.each, " "),
                   cell(found.longest[Outcome::win].plies, "-"),
                   cell(found.longest[Outcome::loss].plies, "-"), found.bytes,
                   fmt::join(shares_of(found.boards), " "));
    };
    fmt::print("{:>62} {:>8}\n", "longest", "longest");
    fmt::print(row, "sector", fmt::join(count_headings, " "), "win", "loss", "bytes",
               fmt::join(share_headings, " "));
    for (const SectorStatistics& found : sectors) print_row(to_string(found.sector), found);
    print_row("total", sum);

    const auto print_shares = [](std::string_view unit, const OutcomeCounts& counts) {
        const auto [won, drawn, lost] = shares_of(counts);
        fmt::print("{} {}: {} won, {} drawn, {} lost\n", count_text(counts.total()), unit, won,
                   drawn, lost);
    };
    fmt::print("\n");
    print_shares("boards", sum.boards);
    print_shares("symmetry classes", sum.classes);
    fmt::print("{} positions as stored, which count each class at least once\n",
               count_text(sum.stored));

    std::string_view gap = "\n";
    for (const Outcome outcome : {Outcome::win, Outcome::loss}) {
        const auto& [plies, example] = sum.longest[outcome];
        if (!example) continue;
        fmt::print("{}Longest {}, {}: {}\n", std::exchange(gap, ""), to_string(outcome),
                   counted(*plies, "ply", "plies"), to_string(rules.board, *example));
    }
}

void print_reachable(const Sectors& sectors, const SectorStatistics& sum) {
    constexpr const char* row = "{:<11} {:>13} {:>13} {:>7} {:>13} {:>7}\n";
    const auto print_row = [&](const std::string& name, const SectorStatistics& found) {
        const OutcomeCounts& reachable = found.reachable.value();
        const std::uint64_t all = found.classes.total();
        fmt::print(row, name, all, reachable.total(), percent_text(reachable.total(), all),
                   fmt::join(reachable.each, " "), fmt::join(shares_of(reachable), " "));
    };
    fmt::print("\nThe symmetry classes that play can reach from the start:\n\n");
    fmt::print(row, "sector", "classes", "reachable", "share", fmt::join(count_headings, " "),
               fmt::join(share_headings, " "));
    for (const SectorStatistics& found : sectors) print_row(to_string(found.sector), found);
    print_row("total", sum);
}

struct Stats {
    RuleOptions rule_options;
    std::vector<Sector> wanted;
    bool tsv = false;
    bool json = false;
    bool histogram = false;
    bool reachable = false;

    void declare(Command& command) {
        declare_sectors(command, wanted);
        command.flag("--histogram", histogram, "Count the wins and losses of each distance");
        command.flag("--reachable", reachable,
                     "Count the symmetry classes that play can reach from the start");
        command.flag("--tsv", tsv, "Print tab-separated values, with a header");
        command.flag("--json", json, "Print one JSON object, histograms included");
        rule_options.declare(command);
    }

    [[nodiscard]] Status run() const {
        refuse_together({{"--tsv", tsv}, {"--json", json}});
        refuse_together({{"--tsv --histogram", tsv && histogram}, {"--reachable", reachable}});
        const Database database = rule_options.open();
        if (histogram) database.require_distances("a histogram");
        Sectors sectors;
        for (const Sector sector : select_sectors(database, wanted)) {
            sectors.push_back(statistics(database, sector));
        }
        if (reachable) {
            ProgressDisplay display("searching");
            count_reachable(database, sectors,
                            {usable_threads(), usable_memory(), display.callback()});
        }

        if (json) {
            fmt::print("{}\n", api::stats_object(database, sectors).dump());
        } else if (tsv && histogram) {
            print_histogram_tsv(sectors);
        } else if (tsv) {
            print_tsv(api::stats_object(database, sectors)["sectors"], reachable);
        } else {
            const SectorStatistics sum = total(database, sectors);
            print_table(database, sectors, sum);
            if (histogram) print_histogram(sum);
            if (reachable) print_reachable(sectors, sum);
        }
        return Status::success;
    }
};

}  // namespace

void add_stats(CommandLine& line) {
    line.add<Stats>("stats", "Count wins, draws and losses by sector");
}

}  // namespace moulin::tools
