#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "game/notation.hpp"
#include "indexing/sector_graph.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/terminal/progress_display.hpp"

namespace moulin::tools {
namespace {

constexpr int max_depth = 64;

struct Perft {
    RuleOptions options;
    int depth = 0;
    std::vector<std::string> words;

    void declare(Command& command) {
        command.option("depth", "DEPTH", depth, "The length of the sequences, in plies").required =
            true;
        command.option("position", "POSITION", words, "Where they begin (default: the start)");
        options.declare(command);
        command.idle_options.push_back(
            {{"--move-limit", "--endgame-limit", "--distance"}, "on the number of move sequences"});
    }

    [[nodiscard]] Status run() const {
        require_range("the depth", depth, 0, max_depth);
        const Rules rules = options.rules();
        const Setup setup = words.empty()
                                ? Setup{start_position(rules), std::nullopt}
                                : parse_setup(rules, fmt::to_string(fmt::join(words, " ")));
        SectorGraph(rules).check(setup.position);

        std::uint64_t total = depth == 0 ? 1 : 0;
        std::vector<Move> moves;
        if (depth > 0 && setup.pending) complete_turn(rules, setup.position, *setup.pending, moves);
        if (depth > 0 && !setup.pending) moves = legal_moves(rules, setup.position);
        std::size_t width = 9;
        for (const Move& move : moves) {
            width = std::max(width, to_string(rules.board, setup, move).size());
        }
        std::string rows;
        ProgressDisplay display("first moves counted", moves.size());
        for (const Move& move : moves) {
            const std::uint64_t leaves = perft(rules, after(setup.position, move), depth - 1);
            rows += fmt::format("{:<{}} {}\n", to_string(rules.board, setup, move), width, leaves);
            total += leaves;
            display.add();
        }
        display.write(fmt::format("{}{}\n", rows, total));
        return Status::success;
    }
};

}  // namespace

void add_perft(CommandLine& line) {
    line.add<Perft>("perft", "Count move sequences");
}

}  // namespace moulin::tools
