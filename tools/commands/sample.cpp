#include <fmt/format.h>

#include "analysis/data/npy.hpp"
#include "game/notation.hpp"
#include "play/self_play.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/options/shared_options.hpp"
#include "tools/terminal/progress_display.hpp"
#include "tools/terminal/standard_streams.hpp"
#include "tools/terminal/table_cells.hpp"

namespace moulin::tools {
namespace {

struct SampleCommand {
    RuleOptions rule_options;
    SampleOptions options;
    std::string value;
    std::string format;
    bool from_play = false;

    void declare(Command& command) {
        command.option("--count", "N", options.count, "How many positions (default: 100)");
        command.option("--seed", "N", options.seed,
                       "The same seed gives the same rows (default: 0)");
        declare_sectors(command, options.sectors);
        command.option("--value", "VALUE", value, "Only positions of this value");
        command.choices("--value", {"win", "draw", "loss"});
        command.flag("--balance-sectors", options.balance_sectors,
                     "Draw each sector equally often, instead of each board");
        command.flag("--from-play", from_play,
                     "Draw from games between the levels, so that each position can arise");
        command.flag("--all-boards", options.all_boards,
                     "Also draw the boards that cannot arise in play");
        command.flag("--no-repeats", options.distinct, "Give no position twice, nor its images");
        command.flag("--moves", options.with_moves, "Also give the value of every legal move");
        command.option("--format", "FORMAT", format,
                       "CSV, JSON Lines or NumPy's (default: csv, and jsonl with --moves)");
        command.choices("--format", {"csv", "jsonl", "npy"});
        rule_options.declare(command);
        command.refuse_with("--from-play", {"--all-boards", "--balance-sectors"});
    }

    [[nodiscard]] Status run() {
        if (format.empty()) format = options.with_moves ? "jsonl" : "csv";
        if (format == "csv" && options.with_moves) {
            throw InputError("CSV has no room for --moves; use --format jsonl or --format npy");
        }
        for (const Outcome outcome : all_outcomes) {
            if (value == to_string(outcome)) options.outcome = outcome;
        }
        const Database database = rule_options.open();
        if (from_play) options.games = self_play(database, options.seed);
        if (format == "npy") {
            const ProgressDisplay display("drawing the sample");
            export_sample(database, options, binary_output());
            return Status::success;
        }
        // The header waits for the first row, so that a refusal prints nothing.
        std::string_view header =
            format == "csv" ? "position,mover,opponent,hand_mover,hand_opponent,value,distance\n"
                            : "";
        ProgressDisplay display("rows written", options.count);
        sample(database, options, [&](const SampleRow& row) {
            display.write(fmt::format("{}{}\n", std::exchange(header, ""),
                                      text_of(database.rules().board, row)));
            display.add();
        });
        display.write(header);
        return Status::success;
    }

    /// No field can hold a character that either format would have to escape.
    [[nodiscard]] std::string text_of(const Board& board, const SampleRow& row) const {
        const Evaluation& evaluation = row.evaluation;
        const Sector sector = sector_of(row.position);
        const std::string text = to_string(board, row.position);
        if (format == "csv") {
            return fmt::format("{},{},{},{},{},{},{}", text, sector.mover, sector.opponent,
                               sector.hand_mover, sector.hand_opponent,
                               to_string(evaluation.outcome), cell(evaluation.distance));
        }
        std::string list;
        for (const detail::Prospect& each : row.moves) {
            list += fmt::format(R"({}{{"move":"{}","number":{},"value":"{}","distance":{}}})",
                                list.empty() ? R"(,"moves":[)" : ",", to_string(board, each.move),
                                move_number(each.move), to_string(each.evaluation.outcome),
                                cell(each.evaluation.distance, "null"));
        }
        return fmt::format(R"({{"position":"{}","mover":{},"opponent":{},"hand_mover":{},)"
                           R"("hand_opponent":{},"value":"{}","distance":{}{}}})",
                           text, sector.mover, sector.opponent, sector.hand_mover,
                           sector.hand_opponent, to_string(evaluation.outcome),
                           cell(evaluation.distance, "null"), list.empty() ? list : list + ']');
    }
};

}  // namespace

void add_sample(CommandLine& line) {
    line.add<SampleCommand>("sample", "Write random positions with their values");
}

}  // namespace moulin::tools
