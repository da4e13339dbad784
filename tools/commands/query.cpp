#include <fmt/format.h>
#include <fmt/ranges.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>

#include "api/json/json.hpp"
#include "api/json/query_json.hpp"
#include "game/drawing.hpp"
#include "game/fen.hpp"
#include "game/notation.hpp"
#include "game/text.hpp"
#include "game/words.hpp"
#include "records/pasted_game.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/rule_options.hpp"
#include "tools/options/shared_options.hpp"
#include "tools/study/stated_database.hpp"
#include "tools/terminal/input.hpp"
#include "tools/terminal/position_words.hpp"
#include "tools/terminal/progress_display.hpp"
#include "tools/terminal/remedy.hpp"
#include "tools/terminal/standard_streams.hpp"
#include "tools/terminal/table_cells.hpp"

namespace moulin::tools {
namespace {

std::string_view spoiler(const Game& game, const Spoilt& spoilt) {
    if (spoilt.cause != Cause::move_limit) return "repetition";
    const bool usual = move_limit_in(game.rules(), game.position()) == game.rules().move_limit;
    return usual ? "the move limit" : "the endgame limit";
}

std::string plies(int count) {
    return counted(count, "ply", "plies");
}

std::string verdict(const Situation& situation, const api::Answer& answer) {
    const Evaluation& evaluation = answer.evaluation;
    const Rules& rules = situation.game.rules();
    const Position& position = situation.game.position();
    if (const auto ending = situation.game.ending()) {
        return "The game is over. " + describe(*ending, position.to_move);
    }
    if (const auto& spoilt = evaluation.spoilt) {
        const std::string_view side = name_of(*winner(spoilt->outcome, position.to_move));
        if (!spoilt->proved) {
            return fmt::format(
                "{} wins unless repetition spoils it, which the search could not settle", side);
        }
        std::string text =
            fmt::format("Draw: {}'s win is spoilt by {}", side, spoiler(situation.game, *spoilt));
        if (spoilt->cause == Cause::move_limit && spoilt->distance) {
            text += fmt::format(". It needs {}, with {} left", plies(*spoilt->distance),
                                *move_limit_in(rules, position) - position.quiet_plies);
        }
        return text;
    }
    const std::optional<Color> side = winner(evaluation.outcome, position.to_move);
    if (!side) return "Draw with best play";
    if (const auto forced = answer.forced()) {
        return fmt::format("{} wins. {} {}", name_of(*side), name_of(position.to_move),
                           describe(*forced, evaluation.outcome));
    }
    if (!evaluation.distance) return fmt::format("{} wins", name_of(*side));
    if (rules.metric == Metric::end) {
        return fmt::format("{} wins in {}", name_of(*side), plies(*evaluation.distance));
    }
    // Under a handicap a side slides while the other places.
    const bool placing = rules.slide_while_placing || position.opponent.in_hand > 0;
    return fmt::format("{} wins, with {} to the next capture{} or the end", name_of(*side),
                       plies(*evaluation.distance), placing ? ", placement" : "");
}

/// Whose turn it is, what the sides have in hand, and their bans.
std::string turn(const Board& board, const Setup& setup) {
    const Position shown = setup.standing();
    std::string text =
        fmt::format("{} to {}{}.", name_of(shown.to_move), setup.pending ? "capture" : "move",
                    setup.owed > 1 ? fmt::format(" {} stones", setup.owed) : "");
    if (shown.mover.in_hand + shown.opponent.in_hand > 0) {
        text += fmt::format(" In hand: White {}, Black {}.", shown.side(Color::white).in_hand,
                            shown.side(Color::black).in_hand);
    }
    for (const Color color : {shown.to_move, other(shown.to_move)}) {
        if (const auto ban = ban_notice(board, shown, color)) text += '\n' + *ban;
    }
    return text;
}

std::string wrapped(std::string_view title, const std::vector<std::string>& words) {
    constexpr std::size_t width = 80;
    std::string text(title);
    std::size_t column = title.size();
    for (const std::string& word : words) {
        if (column + 1 + word.size() > width) {
            text += '\n' + std::string(title.size(), ' ');
            column = title.size();
        }
        text += ' ' + word;
        column += 1 + word.size();
    }
    return text;
}

std::string notes(const Situation& situation, const MergedMove& rated) {
    const Game& game = situation.game;
    std::vector<std::string> phrases;
    if (const auto& spoilt = rated.evaluation.spoilt) {
        phrases.push_back(fmt::format("a {} {} {}", to_string(spoilt->outcome),
                                      spoilt->proved ? "but for" : "unless it is spoilt by",
                                      spoiler(game, *spoilt)));
    }
    if (rated.forced) phrases.push_back(describe(*rated.forced, rated.evaluation.outcome));
    for (const Reason reason : rated.reasons) {
        phrases.emplace_back(describe(reason, rated.evaluation.outcome));
    }
    if (!rated.symmetric.empty()) {
        std::string& others = phrases.emplace_back("the same as");
        for (const Move& move : rated.symmetric) {
            others += ' ' + to_string(game.rules().board, situation.setup(), move);
        }
    }
    return fmt::format("{}", fmt::join(phrases, ", "));
}

void print_moves(const Situation& situation, const std::vector<MergedMove>& moves, bool traps) {
    const auto text_of = [&board = situation.game.rules().board,
                          setup = situation.setup()](const RatedMove& rated) {
        return to_string(board, setup, rated.move);
    };
    std::size_t width = 10;
    for (const RatedMove& rated : moves) width = std::max(width, text_of(rated).size());
    fmt::print("\n{:<{}} value  plies{}\n", "move", width, traps ? "  traps" : "");
    for (const MergedMove& rated : moves) {
        const std::string chance = rated.traps ? fmt::format("{:.0f}%", 100 * *rated.traps) : "";
        const std::string row =
            fmt::format("{:<{}} {:<5}  {:>5}{}  {}", text_of(rated), width,
                        to_string(rated.evaluation.outcome), cell(rated.evaluation.distance),
                        traps ? fmt::format("  {:>5}", chance) : "", notes(situation, rated));
        fmt::print("{}\n", trim(row));
    }
}

void print_answer(const Database& database, const Situation& situation,
                  const api::QueryOptions& options) {
    // Everything is looked up first, so that a fault leaves no half of an answer.
    ProgressDisplay display("searching");
    const api::Answer answer = api::answer_query(database, situation, options, true);
    display.end();
    const std::vector<MergedMove>& moves = answer.moves;

    const Board& board = database.rules().board;
    const Setup setup = situation.setup();
    fmt::print("{}\n{}\n", draw(board, setup.standing()),
               has_fen(board) ? to_string(board, setup) : standing_text(board, setup));
    if (!moves.empty()) fmt::print("{}\n", turn(board, setup));
    fmt::print("{}.\n", verdict(situation, answer));
    if (moves.empty()) return;
    if (!answer.line.empty()) fmt::print("{}\n", wrapped("Best line:", answer.line));
    if (!database.has_distances()) {
        fmt::print(
            "This database holds values only, so there are no distances and no best line.\n");
    }
    print_moves(situation, moves, options.rating.traps);
    if (options.rating.traps && !moves.front().traps) {
        fmt::print("\nThe search for traps found none, but it was too shallow to rule them out.\n");
    }
    if (answer.cut_at) fmt::print("\n{}\n", cut_notice(*answer.cut_at));
}

/// Tabs stay, so that a comment may head the columns.
std::string copy_of_comment(std::string_view line) {
    std::string copy;
    for (std::size_t tab = line.find('\t'); tab != std::string_view::npos; tab = line.find('\t')) {
        copy += printable(line.substr(0, tab)) + '\t';
        line.remove_prefix(tab + 1);
    }
    return copy + printable(line);
}

/// Answers each line of standard input: with a value and a distance, or, given options, with the
/// object of `query --json`. It collects lines, to read the database in the order of its blocks.
struct Batch {
    /// Enough for most blocks of a large sector to serve several lookups.
    static constexpr std::size_t chunk_lines = 1 << 16;
    static constexpr std::size_t max_line_bytes = 4096;

    Database database;
    Notation notation;
    std::optional<api::QueryOptions> json;
    std::vector<std::string> lines{};
    /// A blank line is answered once another follows it, which keeps answers beside their lines
    /// and forgives a file that ends in blank ones.
    std::uint64_t blanks = 0;
    Status status = Status::success;
    ProgressDisplay display{"lines answered"};

    /// Returns the status of the first bad line.
    [[nodiscard]] Status run() {
        if (::isatty(STDIN_FILENO) != 0) display.end();  // Someone is typing there.
        LineReader reader(open_input("-"), max_line_bytes);
        for (;;) {
            // The program at the other end may be waiting for its answers before it writes again.
            pollfd input{STDIN_FILENO, POLLIN, 0};
            if (!reader.ready() && poll(&input, 1, 0) <= 0) flush();
            try {
                const auto line = reader.next();
                if (!line) break;
                if (trim(*line).empty()) {
                    ++blanks;
                    continue;
                }
                add_blanks();
                push(*line);
            } catch (const InputError& error) {
                add_blanks();
                flush();
                print_error(error, Status::wrong_call);
            }
        }
        flush();
        return status;
    }

    void add_blanks() {
        for (; blanks > 0; --blanks) push("");
    }

    void push(std::string_view line) {
        lines.emplace_back(line);
        if (lines.size() >= chunk_lines) flush();
    }

    void flush() {
        const auto evaluation_of = json ? nullptr : api::evaluate_items(database, lines, notation);
        display.yield_to_results();
        for (std::size_t i = 0; i < lines.size(); ++i) {
            try {
                fmt::print("{}\n", answer(i, evaluation_of));
            } catch (const InputError& error) {
                print_error(error, Status::wrong_call);
            } catch (const DatabaseError& error) {
                print_error(error, Status::data_fault);
            }
            display.add();
        }
        lines.clear();
        flush_output();
    }

    [[nodiscard]] std::string answer(std::size_t i, const auto& evaluation_of) const {
        const std::string& line = lines[i];
        if (line.empty()) throw InputError("the line is blank");
        if (trim_front(line).starts_with('#')) {
            const std::string comment = copy_of_comment(line);
            return json ? Json{{"comment", comment}}.dump() : comment;
        }
        if (!json) {
            const Evaluation found = evaluation_of(i);
            return std::string(to_string(found.outcome)) + '\t' + cell(found.distance);
        }
        return api::query_json(database, api::read_item(database.graph(), line, notation), *json);
    }

    void print_error(const Error& error, Status called_for) {
        const std::string cause = explain(error);
        fmt::print("{}\n", json ? api::error_json(cause) : "error\t" + printable(cause));
        if (status == Status::success) status = called_for;
    }
};

struct Query {
    RuleOptions rule_options;
    PositionOption position;
    api::QueryOptions options;
    bool json = false;
    bool svg = false;
    bool batch = false;

    void declare(Command& command) {
        position.declare(command, "Play these first, keeping the history");
        command.flag("--json", json, "Print one JSON object");
        command.flag("--svg", svg, "Print a picture of the position; this needs no database");
        command.flag("--batch", batch, "Answer each line of standard input with one line");
        command.flag("--line", options.line, "Give the best line also for a draw, and in JSON");
        command.flag("--traps", options.rating.traps,
                     "Rank equal moves by the chance that the opponent goes wrong");
        command.option("--seed", "N", options.rating.seed, "Shuffle moves that are equal");
        command.flag("--merge-symmetric", options.merge_symmetric,
                     "List as one the moves that lead to symmetric positions");
        declare_search_options(command, options.rating);
        rule_options.declare(command);
        command.refuse_with(
            "--svg", {"--line", "--traps", "--seed", "--merge-symmetric", "--horizon", "--blocks"});
    }

    [[nodiscard]] Status run() const {
        refuse_together({{"--svg", svg}, {"--json", json}});
        refuse_together({{"--svg", svg}, {"--batch", batch}});
        if (batch) return run_batch();
        const std::optional<StatedDatabase> stated = stated_database();
        if (svg) return print_picture(SectorGraph(stated ? stated->rules : rule_options.rules()));
        const Database database = stated ? stated->open() : rule_options.open();
        const Situation situation = position.situation(database.graph());
        if (json) {
            ProgressDisplay display("searching");
            display.write(api::query_json(database, situation, options) + '\n');
        } else {
            print_answer(database, situation, options);
        }
        return Status::success;
    }

    /// That of a pasted game, unless an option chooses one.
    [[nodiscard]] std::optional<StatedDatabase> stated_database() const {
        const std::string game =
            position.words.empty() ? position.moves.value_or("") : position.text();
        if (rule_options.given() || !is_pasted_game(game)) return std::nullopt;
        ByteSource text = bytes_of(game);
        return find_stated_database(text, position.notation);
    }

    /// It marks the point on which the last move ended, if the texts tell that.
    [[nodiscard]] Status print_picture(const SectorGraph& graph) const {
        const Situation shown = position.situation(graph);
        std::vector<Move> steps = shown.game.moves();
        if (shown.pending) steps.push_back(*shown.pending);
        // A position that owes a capture does not say which move closed the mill.
        const Situation start = api::read_situation(graph, position.text(), "", position.notation);
        if (start.pending) steps.erase(steps.begin());
        const auto marked = steps.empty() ? std::nullopt : std::optional(steps.back().to);
        fmt::print("{}\n", draw_svg(shown, {.marked = marked}));
        return Status::success;
    }

    [[nodiscard]] Status run_batch() const {
        if (!position.words.empty() || position.moves) {
            throw InputError("--batch reads standard input, and takes no position or --moves");
        }
        if (!json && (options.line || options.rating.traps || options.rating.seed ||
                      options.merge_symmetric || options.rating.horizon != default_horizon ||
                      options.rating.blocks)) {
            throw InputError(
                "with --batch, --line, --traps, --seed, --merge-symmetric, --horizon and --blocks "
                "need --json");
        }
        const auto json_options = json ? std::optional(options) : std::nullopt;
        return Batch{rule_options.open(), position.notation, json_options}.run();
    }
};

}  // namespace

void add_query(CommandLine& line) {
    line.add<Query>("query", "Give the value of a position and of every move");
}

}  // namespace moulin::tools
