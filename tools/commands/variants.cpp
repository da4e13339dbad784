#include "game/variants.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "game/drawing.hpp"
#include "game/options/rule_table.hpp"
#include "game/rules_json.hpp"
#include "game/words.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/rule_options.hpp"

namespace moulin::tools {
namespace {

std::string board_in_words(const Board& board) {
    int ends = 0;
    for (const Point point : board.points()) ends += board.neighbours(point).size();
    return fmt::format("{} points, {} edges, {}", board.size(), ends / 2,
                       counted(std::ssize(board.mills()), "mill", "mills"));
}

void print_variant(const Variant& variant) {
    std::string heading = variant.rules.name;
    if (!variant.other_names.empty())
        heading += fmt::format(" ({})", fmt::join(variant.other_names, ", "));
    if (!variant.title.empty()) heading += ": " + variant.title;
    fmt::print("{}\n{}\n{}\n\n{}", heading, describe(variant.rules),
               board_in_words(variant.rules.board), draw(variant.rules.board));
}

/// With its title and other names, if these are the rules of a built-in variant.
Variant as_variant(const Rules& rules) {
    const auto known = find_variant(rules.name);
    return known && known->rules == rules ? *known : Variant{{}, {}, rules};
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
        if (!options.given()) {
            print_all();
        } else if (json) {
            fmt::print("{}\n", to_json(options.rules()));
        } else {
            print_variant(as_variant(options.rules()));
        }
        return Status::success;
    }

    void print_all() const {
        const char* before = json ? "[" : "";
        for (const Variant& variant : variants()) {
            fmt::print("{}", std::exchange(before, json ? ",\n" : "\n"));
            if (json) {
                fmt::print("{}", to_json(variant.rules));
            } else {
                print_variant(variant);
            }
        }
        if (json) fmt::print("]\n");
    }
};

}  // namespace

void add_variants(CommandLine& line) {
    line.add<Variants>("variants", "Show the games and their boards");
}

}  // namespace moulin::tools
