#include <fmt/format.h>

#include <algorithm>

#include "api/json/database_json.hpp"
#include "db/location.hpp"
#include "game/text.hpp"
#include "tools/commands/commands.hpp"
#include "tools/terminal/progress_display.hpp"
#include "tools/terminal/remedy.hpp"
#include "tools/terminal/shell.hpp"

namespace moulin::tools {
namespace {

void print_database(const api::Json& found) {
    const std::filesystem::path folder = found.value("folder", "");
    fmt::print("\n{}: {}", printable(folder.filename().string()), bytes_text(found["bytes"]));
    if (found.contains("error")) {
        fmt::print("\n  {}; check it with `{}`\n", printable(found.value("error", "")),
                   command_on("verify --quick", folder));
        return;
    }
    const api::Json& rules = found["rules"];
    fmt::print(
        ", {}, {}{}{}\n  {}: {}\n",
        found["complete"] ? "whole"
                          : fmt::format("{} of {} sectors", found.value("solved_sectors", 0),
                                        found.value("sectors", 0)),
        found["has_distances"] ? "distance to " + rules.value("distance", "") : "values only",
        found["smallest"] ? ", the smallest form" : "",
        found["start"].is_null() ? "" : "; the start is a " + found.value("start", ""),
        printable(rules.value("name", "")), found.value("description", ""));
}

struct List {
    bool json = false;

    void declare(Command& command) { command.flag("--json", json, "Print one JSON list"); }

    [[nodiscard]] Status run() const {
        const std::filesystem::path home = database_home();
        const api::Json list = api::databases_json(home);
        if (json) {
            fmt::print("{}\n", api::to_line(list));
        } else if (list.empty()) {
            fmt::print("There is no database in {}; make one with `{} solve`\n",
                       printable(home.string()), program());
        } else {
            fmt::print("The databases in {}:\n", printable(home.string()));
            std::ranges::for_each(list, print_database);
        }
        const auto is_unreadable = [](const api::Json& each) { return each.contains("error"); };
        return std::ranges::any_of(list, is_unreadable) ? Status::data_fault : Status::success;
    }
};

}  // namespace

void add_list(CommandLine& line) {
    line.add<List>("list", "List your databases, with their rules and sizes");
}

}  // namespace moulin::tools
