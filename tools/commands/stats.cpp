#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>

#include "analysis/data/reachable.hpp"
#include "analysis/data/sampling.hpp"
#include "analysis/statistics.hpp"
#include "api/json/stats_json.hpp"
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

/// Each column is a key of the sectors in the JSON.
void print_tsv(const api::Json& sectors, bool reachable) {
    std::vector columns{"mover",
                        "opponent",
                        "hand_mover",
                        "hand_opponent",
                        "wins",
                        "draws",
                        "losses",
                        "longest_win",
                        "longest_loss",
                        "win_classes",
                        "draw_classes",
                        "loss_classes",
                        "longest_win_position",
                        "longest_loss_position",
                        "bytes"};
    if (reachable) {
        columns.insert(columns.end(), {"reachable_classes", "reachable_win_classes",
                                       "reachable_draw_classes", "reachable_loss_classes"});
    }
    fmt::print("{}\n", fmt::join(columns, "\t"));
    for (const api::Json& sector : sectors) {
        for (const char* const& column : columns) {
            const api::Json& value = sector[column];
            const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
            fmt::print("{}{}", value.is_null() ? "" : text,
                       &column == &columns.back() ? '\n' : '\t');
        }
    }
}

Tally at(const DecidedStatistics& decided, std::size_t distance) {
    return distance < decided.histogram.size() ? decided.histogram[distance] : Tally();
}

std::size_t histogram_size(const SectorStatistics& found) {
    return std::max(found.wins.histogram.size(), found.losses.histogram.size());
}

void print_histogram_tsv(const Sectors& sectors) {
    fmt::print(
        "mover\topponent\thand_mover\thand_opponent\tdistance\twins\tlosses\twin_classes\t"
        "loss_classes\n");
    for (const SectorStatistics& found : sectors) {
        const Sector sector = found.sector;
        for (std::size_t distance = 0; distance < histogram_size(found); ++distance) {
            const Tally wins = at(found.wins, distance);
            const Tally losses = at(found.losses, distance);
            if (wins.boards + losses.boards == 0) continue;
            fmt::print("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n", sector.mover, sector.opponent,
                       sector.hand_mover, sector.hand_opponent, distance, wins.boards,
                       losses.boards, wins.classes, losses.classes);
        }
    }
}

/// The bars are logarithmic, since the counts span many powers of ten.
void print_histogram(const SectorStatistics& sum) {
    fmt::print("\n{:>5} {:>13} {:>13}  (a mark for each doubling)\n", "plies", "wins", "losses");
    for (std::size_t distance = 0; distance < histogram_size(sum); ++distance) {
        const std::uint64_t wins = at(sum.wins, distance).boards;
        const std::uint64_t losses = at(sum.losses, distance).boards;
        if (wins + losses == 0) continue;
        fmt::print("{:>5} {:>13} {:>13}  {}\n", distance, wins, losses,
                   std::string(std::bit_width(wins + losses), '#'));
    }
}

template <class... Cells>
void print_cells(const Cells&... cells) {
    fmt::print("{:<11} {:>13} {:>13} {:>13} {:>8} {:>8} {:>11} {:>7} {:>7} {:>7}\n", cells...);
}

/// The number of boards or of classes, then the shares of them that are won, drawn and lost.
std::array<std::string, 4> shares_of(const SectorStatistics& found, std::uint64_t Tally::*count) {
    const std::uint64_t wins = found.wins.total.*count;
    const std::uint64_t losses = found.losses.total.*count;
    const std::uint64_t all = wins + found.draws.*count + losses;
    return {count_text(all), percent_text(wins, all), percent_text(found.draws.*count, all),
            percent_text(losses, all)};
}

void print_row(const std::string& name, const SectorStatistics& found) {
    const auto [all, won, drawn, lost] = shares_of(found, &Tally::boards);
    print_cells(name, found.wins.total.boards, found.draws.boards, found.losses.total.boards,
                cell(found.wins.longest(), "-"), cell(found.losses.longest(), "-"), found.bytes,
                won, drawn, lost);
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
    fmt::print("{:>62} {:>8}\n", "longest", "longest");
    print_cells("sector", "wins", "draws", "losses", "win", "loss", "bytes", "won", "drawn",
                "lost");
    for (const SectorStatistics& found : sectors) print_row(to_string(found.sector), found);
    print_row("total", sum);

    const auto print_shares = [&](std::string_view unit, std::uint64_t Tally::*count) {
        const auto [all, won, drawn, lost] = shares_of(sum, count);
        fmt::print("{} {}: {} won, {} drawn, {} lost\n", all, unit, won, drawn, lost);
    };
    fmt::print("\n");
    print_shares("boards", &Tally::boards);
    print_shares("symmetry classes", &Tally::classes);
    fmt::print("{} positions as stored, which count each class at least once\n",
               count_text(sum.stored));

    const auto print_longest = [&](std::string_view value, const DecidedStatistics& decided) {
        if (!decided.example) return;
        fmt::print("Longest {}, {}: {}\n", value, counted(*decided.longest(), "ply", "plies"),
                   to_string(rules.board, *decided.example));
    };
    if (sum.wins.example || sum.losses.example) fmt::print("\n");
    print_longest("win", sum.wins);
    print_longest("loss", sum.losses);
}

void print_reachable(const Sectors& sectors, const SectorStatistics& sum) {
    const auto print_line = [](const auto&... cells) {
        fmt::print("{:<11} {:>13} {:>13} {:>7} {:>13} {:>13} {:>13} {:>7} {:>7} {:>7}\n", cells...);
    };
    const auto print_counts = [&](const std::string& name, const SectorStatistics& found) {
        const auto [wins, draws, losses] = found.reachable.value();
        const std::uint64_t reachable = found.reachable->total();
        const std::uint64_t all =
            found.wins.total.classes + found.draws.classes + found.losses.total.classes;
        print_line(name, all, reachable, percent_text(reachable, all), wins, draws, losses,
                   percent_text(wins, reachable), percent_text(draws, reachable),
                   percent_text(losses, reachable));
    };
    fmt::print("\nThe symmetry classes that play can reach from the start:\n\n");
    print_line("sector", "classes", "reachable", "share", "wins", "draws", "losses", "won", "drawn",
               "lost");
    for (const SectorStatistics& found : sectors) print_counts(to_string(found.sector), found);
    print_counts("total", sum);
}

void count_with_progress(const Database& database, Sectors& sectors) {
    ProgressDisplay display("searching");
    const auto show = [report = display.callback()](const ReachableOptions::Progress& now) {
        Progress progress{now.sectors_done, now.sectors, now.share_done, 0, {}};
        if (now.sectors_done < now.sectors) progress.current = {now.current};
        report(progress);
    };
    count_reachable(database, sectors, {usable_threads(), usable_memory(), show});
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
        if (reachable) count_with_progress(database, sectors);

        if (json) {
            fmt::print("{}\n", api::stats_object(database, sectors).dump());
        } else if (tsv && histogram) {
            print_histogram_tsv(sectors);
        } else if (tsv) {
            print_tsv(api::stats_object(database, sectors)["sectors"], reachable);
        } else {
            const SectorStatistics sum = total(sectors);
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
