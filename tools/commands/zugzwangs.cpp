#include <fmt/format.h>

#include "analysis/review.hpp"
#include "api/json/study_json.hpp"
#include "game/notation.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/options/shared_options.hpp"
#include "tools/terminal/progress_display.hpp"
#include "tools/terminal/table_cells.hpp"

namespace moulin::tools {
namespace {

void print_zugzwangs(const Database& database, Sector sector, std::uint64_t listed,
                     ProgressDisplay& display) {
    std::map<std::string_view, std::string> lists;  // By kind.
    const auto kinds = find_zugzwangs(database, sector, listed, [&](const Zugzwang& found) {
        lists[found.kind] +=
            fmt::format("  {}  White to move: {}; Black to move: {}\n",
                        to_string(database.rules().board, found.position),
                        value_in_words(found.to_move), value_in_words(found.other_to_move));
    });
    display.end();
    fmt::print("Sector {}, each symmetry class once. Values are for the side to move.\n",
               to_string(sector));
    for (const ZugzwangKind& kind : kinds) {
        fmt::print("\n{}: {}\n{}", kind.heading, kind.count, lists[kind.name]);
        if (kind.count > listed && listed > 0) fmt::print("  and {} more\n", kind.count - listed);
    }
}

void print_zugzwangs_tsv(const Database& database, Sector sector, std::uint64_t listed,
                         ProgressDisplay& display) {
    // The header waits for the first row, so that a refusal prints nothing.
    std::string_view header = "kind\tposition\tvalue\tdistance\tother_value\tother_distance\n";
    find_zugzwangs(database, sector, listed, [&](const Zugzwang& found) {
        display.write(fmt::format("{}{}\t{}\t{}\t{}\t{}\t{}\n", std::exchange(header, ""),
                                  found.kind, to_string(database.rules().board, found.position),
                                  to_string(found.to_move.outcome), cell(found.to_move.distance),
                                  to_string(found.other_to_move.outcome),
                                  cell(found.other_to_move.distance)));
    });
    display.write(header);
}

struct Zugzwangs {
    RuleOptions rule_options;
    Sector sector{};
    std::optional<std::uint64_t> listed;
    bool tsv = false;
    bool json = false;

    void declare(Command& command) {
        declare_sector(command, sector);
        command.option("--list", "N", listed,
                       "How many of each kind to list (default: 20; with --tsv or --json, all)");
        command.flag("--tsv", tsv, "Print a row a position, as tab-separated values");
        command.flag("--json", json, "Print one JSON object");
        rule_options.declare(command);
    }

    [[nodiscard]] Status run() const {
        constexpr std::uint64_t for_a_person = 20;
        const std::uint64_t most = listed.value_or(json || tsv ? UINT64_MAX : for_a_person);
        refuse_together({{"--tsv", tsv}, {"--json", json}});
        const Database database = rule_options.open();
        ProgressDisplay display("looking for zugzwangs");
        if (json) {
            api::write_zugzwangs_json(database, sector, most,
                                      [&](std::string_view text) { display.write(text); });
            display.write("\n");
        } else if (tsv) {
            print_zugzwangs_tsv(database, sector, most, display);
        } else {
            print_zugzwangs(database, sector, most, display);
        }
        return Status::success;
    }
};

}  // namespace

void add_zugzwangs(CommandLine& line) {
    line.add<Zugzwangs>("zugzwangs", "List a sector's positions in which having the move hurts");
}

}  // namespace moulin::tools
