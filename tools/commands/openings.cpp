#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/json/study_json.hpp"
#include "game/notation.hpp"
#include "game/words.hpp"
#include "records/opening_book.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/options/shared_options.hpp"
#include "tools/terminal/progress_display.hpp"
#include "tools/terminal/standard_streams.hpp"
#include "tools/terminal/table_cells.hpp"

namespace moulin::tools {
namespace {

/// A row for each position below this one, each indented by its depth.
void print_branches(const OpeningTree& tree, const Record& numbering, const Opening& from) {
    const Board& board = tree.rules().board;
    const std::size_t indent = 2 * static_cast<std::size_t>(from.plies - tree.root().plies);
    for (const Opening& child : tree.children(from)) {
        const RecordedMove last = tree.annotated(child);
        const std::string move = fmt::format("{} {}{}", numbering.written_number(from.plies),
                                             to_string(board, last.move), last.mark);
        fmt::print("{:{}}{:<11} {}\n", "", indent, move, last.comment);
        check_output();
        print_branches(tree, numbering, child);
    }
}

void print_tree(const OpeningTree& tree) {
    const Board& board = tree.rules().board;
    const Opening& root = tree.root();
    fmt::print("{}{}: {}\n", readable_tree_heading, to_string(board, root.position),
               describe(board, root));
    fmt::print("Symmetric positions stand once. A reply goes wrong if it lowers the value.\n\n");
    Record numbering;
    numbering.start.position = tree.start();
    print_branches(tree, numbering, root);
    fmt::print("\nFor the side to move:\nplies  positions       wins      draws     losses\n");
    for (const auto& [plies, counts] : tree.counts()) {
        fmt::print("{:5} {:10} {:10}\n", plies, counts.total(), fmt::join(counts.each, " "));
    }
}

void print_tree_tsv(const OpeningTree& tree, std::span<const Opening> listed) {
    const Board& board = tree.rules().board;
    const std::string start = to_string(board, tree.start());
    fmt::print("plies\tmoves\tposition\tvalue\treplies\tlosing_replies\tdistance\tchoice\tstart\n");
    for (const Opening& opening : listed) {
        fmt::print("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n", opening.plies,
                   to_string(board, tree.line(opening)), to_string(board, opening.position),
                   to_string(opening.evaluation.outcome), opening.replies, opening.losing_replies,
                   cell(opening.evaluation.distance),
                   opening.choice ? to_string(board, *opening.choice) : "", start);
        check_output();
    }
}

struct Openings {
    RuleOptions rule_options;
    PositionOption position;
    OpeningOptions options;
    bool tsv = false;
    bool json = false;
    bool record = false;
    bool last_ply = false;

    void declare(Command& command) {
        position.declare(command, "Play these first; every line then begins with them");
        command.option("--plies", "N", options.plies, "How deep the tree goes (default: 2)");
        command.flag("--sound", options.sound, "Follow only the moves that keep the value");
        command.read_option(
            "--repertoire", "COLOUR", "Give this side just the sound move that sets most problems",
            [&](const std::string& side) { options.repertoire = find_color(side); });
        command.choices("--repertoire", {"white", "black"});
        command.flag("--tsv", tsv, "Print a row a position, as tab-separated values");
        command.flag("--json", json, "Print one JSON object");
        command.flag("--record", record, "Print a game record with variations");
        command.flag("--last-ply", last_ply,
                     "With --tsv or --json, list only the deepest positions");
        rule_options.declare(command);
    }

    [[nodiscard]] Status run() {
        refuse_together({{"--tsv", tsv}, {"--json", json}, {"--record", record}});
        if (last_ply && !tsv && !json) throw InputError("--last-ply needs --tsv or --json");
        const Database database = rule_options.open();
        const Situation start = position.situation(database.graph());
        ProgressDisplay display("listing the openings");
        const OpeningTree tree(database, start, options);
        display.yield_to_results();
        if (tsv) {
            print_tree_tsv(tree, tree.listed(last_ply));
        } else if (json) {
            api::write_openings_json(tree, tree.listed(last_ply), write_output);
            write_output("\n");
        } else if (record) {
            for_each_record(tree, [&](const Record& each) {
                write_output(to_string(tree.rules().board, each));
            });
        } else {
            print_tree(tree);
        }
        return Status::success;
    }
};

}  // namespace

void add_openings(CommandLine& line) {
    line.add<Openings>("openings", "List the tree of the first moves, with symmetries merged");
}

}  // namespace moulin::tools
