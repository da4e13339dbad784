#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "api/json/database_json.hpp"
#include "db/location.hpp"
#include "game/options/rule_table.hpp"
#include "game/text.hpp"
#include "tools/commands/commands.hpp"
#include "tools/terminal/progress_display.hpp"
#include "tools/terminal/table_cells.hpp"

namespace moulin::tools {
namespace {

/// A folder, or else a name that `list` shows.
Database open_named(const std::string& name) {
    if (holds_database(name) || name.find('/') != std::string::npos) return Database(name);
    if (holds_database(database_home() / name)) return Database(database_home() / name);
    throw DatabaseError(Fault::no_database, name,
                        "there is no such database; `moulin list` shows those that you have");
}

/// Such as "draw in A, win in B".
std::string both_values(const api::Json& pair) {
    const auto word = [](const api::Json& value) {
        return value.is_null() ? std::string("not solved") : value.get<std::string>();
    };
    return fmt::format("{} in A, {} in B", word(pair[0]), word(pair[1]));
}

void print_comparison(const api::Json& found) {
    fmt::print("\nThe start, with White to move: {}.\n", both_values(found["start"]));
    std::map<std::string, std::vector<std::string>> first_moves;
    for (const auto& each : found["first_moves"].items()) {
        first_moves[both_values(each.value())].push_back(each.key());
    }
    for (const auto& [values, moves] : first_moves) {
        fmt::print("First moves, {}: {}\n", values, fmt::join(moves, " "));
    }

    const std::uint64_t all = found["positions"];
    fmt::print("\nThey share {} sectors, of {} in A and {} in B, with {} symmetry classes.\n",
               found["sectors"].size(), found["solved_sectors"][0].dump(),
               found["solved_sectors"][1].dump(), count_text(all));
    fmt::print("The outcome changes in {} of them ({}).\n\n", count_text(found["changed"]),
               percent_text(found["changed"], all));
    fmt::print("{:4} {:>8} {:>8} {:>8}\n", "", "won", "drawn", "lost");
    for (const int side : {0, 1}) {
        const api::Json& classes = found["outcomes"][side];
        fmt::print("{:4} {:>8} {:>8} {:>8}\n", side == 0 ? "A" : "B",
                   percent_text(classes["win"], all), percent_text(classes["draw"], all),
                   percent_text(classes["loss"], all));
    }
    fmt::print("\n{:4} {:4} {:>15} {:>8}  example\n", "A", "B", "classes", "share");
    for (const api::Json& change : found["changes"]) {
        fmt::print("{:4} {:4} {:>15} {:>8}{}\n", change.value("from", ""), change.value("to", ""),
                   count_text(change["positions"]), percent_text(change["positions"], all),
                   change["example"].is_null() ? "" : "  " + change.value("example", ""));
    }
}

struct Compare {
    std::string first_name;
    std::string second_name;
    bool json = false;

    void declare(Command& command) {
        command.option("a", "DIR", first_name,
                       "A database: its folder, or its name in moulin list");
        command.option("b", "DIR", second_name, "Another one with the same board");
        command.require("a");
        command.require("b");
        command.flag("--json", json, "Print one JSON object");
    }

    [[nodiscard]] Status run() const {
        const Database first = open_named(first_name);
        const Database second = open_named(second_name);
        ProgressDisplay display("positions compared");
        const api::Json found =
            api::comparison_json(first, second, [&](std::uint64_t done) { display.add(done); });
        display.end();
        if (json) {
            fmt::print("{}\n", api::to_line(found));
            return Status::success;
        }
        fmt::print("A is {}: {}.\nB is {}: {}.\nCompared by moulin {}.\n", printable(first_name),
                   describe(first.rules()), printable(second_name), describe(second.rules()),
                   found.value("version", ""));
        print_comparison(found);
        return Status::success;
    }
};

}  // namespace

void add_compare(CommandLine& line) {
    line.add<Compare>("compare", "Show how the outcomes of two databases of one board differ");
}

}  // namespace moulin::tools
