#include "game/variants.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "game/drawing.hpp"
#include "game/options/rule_table.hpp"
#include "game/rules_json.hpp"
#include "game/words.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/rule_options.hpp"

namespace moulin::tools {
namespace {

/// With the title and the other names, if these are the rules of a built-in variant.
std::string portrait(const Rules& rules) {
    std::string heading = rules.name;
    if (const auto known = find_variant(rules.name); known && known->rules == rules) {
        const std::string others = fmt::format(" ({})", fmt::join(known->other_names, ", "));
        heading =
            known->rules.name + (known->other_names.empty() ? "" : others) + ": " + known->title;
    }
    const Board& board = rules.board;
    int ends = 0;
    for (const Point point : board.points()) ends += board.neighbours(point).size();
    return fmt::format("{}\n{}\n{} points, {} edges, {}\n\n{}", heading, describe(rules),
                       board.size(), ends / 2, counted(std::ssize(board.mills()), "mill", "mills"),
                       draw(board));
}

struct Variants {
    RuleOptions options;
    std::optional<std::string> name;
    bool json = false;

    void declare(Command& command) {
        command.option("name", "NAME", name, "One variant (default: all)");
        command.flag("--json", json,
                     "Print a board file to start from; with no name, a list of all");
        options.declare(command);
    }

    [[nodiscard]] Status run() {
        if (name) options.choose_variant(*name);
        if (options.given()) {
            fmt::print("{}", json ? to_json(options.rules()) + '\n' : portrait(options.rules()));
            return Status::success;
        }
        std::vector<std::string> all;
        for (const Variant& variant : variants()) {
            all.push_back(json ? to_json(variant.rules) : portrait(variant.rules));
        }
        if (json) fmt::print("[{}]\n", fmt::join(all, ",\n"));
        if (!json) fmt::print("{}", fmt::join(all, "\n"));
        return Status::success;
    }
};

}  // namespace

void add_variants(CommandLine& line) {
    line.add<Variants>("variants", "Show the games and their boards");
}

}  // namespace moulin::tools
