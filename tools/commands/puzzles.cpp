#include "analysis/puzzles.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "game/drawing.hpp"
#include "game/notation.hpp"
#include "game/records/words.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/options/sector_option.hpp"
#include "tools/terminal/position_words.hpp"
#include "tools/terminal/standard_streams.hpp"

namespace moulin::tools {
namespace {

constexpr std::uint64_t max_count = 100'000;

struct Puzzles {
    RuleOptions rule_options;
    SectorOption sector_option;
    PuzzleOptions options;
    std::uint64_t count = options.count;
    bool json = false;

    void declare(Command& command) {
        command.option("--plies", "N", options.plies,
                       "The length of the win, as the database counts it (default: 5)");
        command.option("--count", "N", count, "How many puzzles (default: 10)");
        command.option("--seed", "N", options.seed,
                       "The same seed gives the same puzzles (default: 0)");
        sector_option.declare(command);
        command.option("--tries", "N", options.tries,
                       "Positions to look at before giving up (default: 1000000)");
        command.flag("--json", json, "Print one JSON object a puzzle");
        rule_options.declare(command);
    }

    [[nodiscard]] Status run() {
        if (count > max_count) throw InputError(fmt::format("--count is at most {}", max_count));
        options.count = count;
        options.sectors = sector_option.sectors();
        const Database database = rule_options.open();
        const std::vector<Puzzle> puzzles = find_puzzles(database, options);
        for (std::size_t i = 0; i < puzzles.size(); ++i) print(database.rules(), puzzles[i], i + 1);
        if (puzzles.size() < count) {
            print_message(fmt::format("found {} of {} puzzles; more --tries may find others",
                                      puzzles.size(), count));
        }
        return Status::success;
    }

    void print(const Rules& rules, const Puzzle& puzzle, std::size_t number) const {
        const std::string position = to_string(rules.board, puzzle.position);
        std::vector<std::string> line;
        line.reserve(puzzle.solution.size());
        for (const Move& move : puzzle.solution) line.push_back(to_string(rules.board, move));
        if (json) {
            fmt::print(R"({{"position":"{}","distance":{},"distance_to":"{}","move":"{}",)"
                       R"("line":["{}"]}})"
                       "\n",
                       position, options.plies, to_string(rules.metric), line.front(),
                       fmt::join(line, R"(",")"));
            return;
        }
        const std::string length = counted(options.plies, "ply", "plies");
        fmt::print("{}Puzzle {}: White to move and win{}\n\n{}\n{}\nSolution: {}\n",
                   number > 1 ? "\n" : "", number,
                   rules.metric == Metric::end
                       ? " in " + length
                       : fmt::format(", with {} to {}", length, distance_goal(puzzle.position)),
                   draw(rules.board, puzzle.position), position, fmt::join(line, " "));
    }
};

}  // namespace

void add_puzzles(CommandLine& line) {
    line.add<Puzzles>("puzzles", "Find positions with just one winning move");
}

}  // namespace moulin::tools
