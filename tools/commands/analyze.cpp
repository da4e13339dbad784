#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "analysis/review.hpp"
#include "api/json/games_json.hpp"
#include "game/notation.hpp"
#include "game/notation/move_scanner.hpp"
#include "game/options/rule_table.hpp"
#include "game/words.hpp"
#include "records/record.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/shared_options.hpp"
#include "tools/study/game_files.hpp"
#include "tools/terminal/position_words.hpp"
#include "tools/terminal/table_cells.hpp"

namespace moulin::tools {
namespace {

/// The record's own mark, comment and variations, each on a line under the ply's row.
void print_record_notes(const Board& board, const Record& record, std::size_t ply) {
    const RecordedMove& recorded = ply < record.moves.size() ? record.moves[ply] : *record.pending;
    const std::string comment = without_annotation(recorded.comment);
    const std::string mark = comment == recorded.comment ? recorded.mark : "";
    if (!mark.empty() || !comment.empty()) {
        fmt::print("{:9}{}\n", "", trim(printable(mark + ' ' + in_braces(comment))));
    }
    for (const MoveSequence& variation : recorded.variations) {
        fmt::print("{:9}{}\n", "", variation_text(board, record, variation, ply));
    }
}

void print_reviewed_moves(const Board& board, const Record& record, const Review& review) {
    const auto marked = [&](const ReviewedMove& move) {
        return to_string(board, move.setup, move.move).append(move.mark());
    };
    std::size_t width = 11;
    for (const ReviewedMove& move : review.moves) width = std::max(width, marked(move).size());
    const auto print_row = [&](auto number, auto move, auto before, auto after, auto remark) {
        const std::string row = fmt::format("{:<6} {:<{}} {:<12} {:<12} {}", number, move, width,
                                            before, after, remark);
        fmt::print("  {}\n", row.substr(0, row.find_last_not_of(' ') + 1));
    };
    print_row("", "move", "before", "after", "");
    for (std::size_t ply = 0; ply < review.moves.size(); ++ply) {
        const ReviewedMove& move = review.moves[ply];
        print_row(record.written_number(ply), marked(move), value_in_words(move.before),
                  value_in_words(move.after),
                  move.is_mistake() ? describe_mistake(board, move) : "");
        if (!move.refutation.empty()) print_row("", "", "", "", describe_refutation(board, move));
        print_record_notes(board, record, ply);
    }
}

void print_mistakes(const Board& board, const Record& record, const Review& review) {
    if (const std::size_t plies = record.prescribed_plies(); plies > 0) {
        fmt::print("The opening of {} was prescribed, and is no player's.\n",
                   counted(plies, "ply", "plies"));
    }
    for (const Color side : {Color::white, Color::black}) {
        std::string list;
        int count = 0;
        for (std::size_t ply = record.prescribed_plies(); ply < review.moves.size(); ++ply) {
            const ReviewedMove& move = review.moves[ply];
            if (move.side() != side || !move.is_mistake()) continue;
            list += fmt::format("{} {} {}", count++ == 0 ? ":" : ",", record.written_number(ply),
                                to_string(board, move.setup, move.move));
        }
        fmt::print("{} made {}{}.\n", name_of(side),
                   count == 0 ? "no mistake" : counted(count, "mistake", "mistakes"), list);
    }
}

void print_end_of_review(const Board& board, const Review& review, bool is_whole) {
    const Color to_move = review.last.position.to_move;
    if (review.ending) {
        fmt::print("{}.\n", describe(*review.ending, to_move));
        return;
    }
    const auto won = winner(review.evaluation.outcome, to_move);
    fmt::print("The {} with {} to {}; with best play {}.\n",
               is_whole ? "record stops" : "review stops at a fault in the record,",
               name_of(to_move), review.last.pending ? "capture" : "move",
               won ? fmt::format("{} wins", name_of(*won)) : "it is a draw");
    for (const RatedMove& capture : review.captures) {
        fmt::print("  {:<6} {}\n", to_string(board, review.last, capture.move),
                   value_in_words(capture.evaluation));
    }
}

/// The game's file and players, a row a ply with the record's own notes, each side's mistakes, and
/// how the game ends.
void print_review(const Rules& rules, const FiledGame& game, const Review& review) {
    const Record& record = game.record;
    fmt::print("{}{}\n",
               describe_game(game.file, game.number, record.player(Color::white),
                             record.player(Color::black)),
               record.result == "*" ? "" : ", " + record.result);
    if (!review.moves.empty()) {
        fmt::print("Rules: {}.\n", describe(rules));
        fmt::print("Values are for the side that moves; numbers are plies to the {}.\n",
                   rules.metric == Metric::end ? "end of the game" : "next capture");
        print_reviewed_moves(rules.board, record, review);
        print_mistakes(rules.board, record, review);
    }
    if (const std::optional<Forfeit> forfeit = record.forfeit(); forfeit && !review.ending) {
        fmt::print("{}.\n", describe(*forfeit, record.forfeiting_side(),
                                     record.tag(termination_details_tag).value_or("")));
    }
    print_end_of_review(rules.board, review, game.fault.empty());
    if (record.pending) print_record_notes(rules.board, record, record.moves.size());
    if (review.cut_at) fmt::print("{}\n", cut_notice(*review.cut_at));
    fmt::print("\n");
}

void print_player_table(const std::vector<PlayerSummary>& players) {
    // One very long name is not to push all the rows apart.
    constexpr std::size_t widest = 40;
    std::size_t width = width_of("Player");
    for (const PlayerSummary& player : players) {
        width = std::max(width, std::min(width_of(printable(player.name)), widest));
    }
    const auto percent = [](std::optional<double> share) {
        return share ? fmt::format("{:.1f}%", 100 * *share) : "-";
    };
    fmt::print(
        "{:{}}   Taken  Chances  Mistakes  Placing   Moving   Flying  Games    Moves    Kept\n",
        "Player", width);
    for (const PlayerSummary& player : players) {
        fmt::print("{:{}} {:>7} {:8} {:9} {:8} {:6} {:8} {:>7}\n", printable(player.name), width,
                   percent(player.taken()), player.chances, player.mistakes(),
                   fmt::join(player.mistakes_by_phase, " "), player.games, player.moves,
                   percent(player.kept()));
    }
}

void print_pitfall(const Board& board, const Pitfall& pitfall) {
    std::vector<std::string> played;
    played.reserve(pitfall.played.size());
    for (const auto& [move, outcome, times] : pitfall.played) {
        played.push_back(fmt::format("{}{}{}", to_string(board, move),
                                     mistake_mark(pitfall.outcome, outcome),
                                     times > 1 ? fmt::format(" ({} times)", times) : ""));
    }
    fmt::print(
        "\n{} in {}\n  First: game {} of {}, ply {}\n  Played: {}\n  {} keeps the {} with {}.\n",
        counted(pitfall.mistakes, "mistake", "mistakes"), to_string(board, pitfall.position),
        pitfall.first.game, pitfall.first.file, pitfall.first.ply, fmt::join(played, ", "),
        name_of(pitfall.position.to_move), to_string(pitfall.outcome),
        list_choices(board, {pitfall.position, std::nullopt}, pitfall.best));
}

/// The players, then so many of the positions where most went wrong.
void print_summary(const Summary& summary, std::size_t positions) {
    const std::vector<Pitfall> pitfalls = summary.pitfalls(positions);
    fmt::print("{}. Rules: {}.\n", counted(summary.games(), "game", "games"),
               describe(summary.rules()));
    fmt::print(
        "A mistake throws away a win or a draw. A chance is a turn at which one could be "
        "made.\n\n");
    print_player_table(summary.players());
    if (!pitfalls.empty())
        fmt::print("\nWhere most went wrong, with symmetric positions merged:\n");
    for (const Pitfall& pitfall : pitfalls) print_pitfall(summary.rules().board, pitfall);
}

void print_summary_tsv(const Summary& summary) {
    const auto decimal = [](std::optional<double> share) {
        return share ? fmt::format("{:.4f}", *share) : "";
    };
    fmt::print("name\tgames\tmoves\tkept\tmistakes\tplacing\tmoving\tflying\tchances\ttaken\n");
    for (const PlayerSummary& player : summary.players()) {
        fmt::print("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n", tsv_text(player.name), player.games,
                   player.moves, decimal(player.kept()), player.mistakes(),
                   fmt::join(player.mistakes_by_phase, "\t"), player.chances,
                   decimal(player.taken()));
    }
}

struct Analyze {
    RuleOptions rule_options;
    RatingOptions rating;
    Notation notation = Notation::automatic;
    std::vector<std::string> files;
    std::optional<std::uint64_t> top;
    bool json = false;
    bool annotated = false;
    bool summary = false;
    bool tsv = false;

    void declare(Command& command) {
        command.option("file", "FILE", files,
                       "Recorded games, a folder of them, or - for standard input");
        command.require("file");
        command.flag("--json", json, "Print one JSON object a game, or one for the summary");
        command.flag("--annotate", annotated, "Print the records, with values and marks added");
        command.flag("--summary", summary,
                     "Add up each player's mistakes, and show where most were made");
        command.option("--top", "N", top, "How many positions the summary shows (default: 10)");
        command.flag("--tsv", tsv, "Print the summary's players as tab-separated values");
        declare_search_options(command, rating);
        declare_notation(command, notation);
        rule_options.declare(command);
        command.refuse_with("--summary", {"--horizon", "--blocks"});
        command.refuse_without("--summary", {"--tsv", "--top"});
        command.refuse_with("--tsv", {"--top"});
    }

    [[nodiscard]] Status run() const {
        refuse_together({{"--json", json}, {"--annotate", annotated}, {"--tsv", tsv}});
        refuse_together({{"--summary", summary}, {"--annotate", annotated}});
        if (summary) return summarize();
        GameFiles games(rule_options, notation, "analyze");
        const auto take = [&](const Database& database, FiledGame& game) {
            report(database, game, games.display());
        };
        const auto fail = [&](const FiledGame& game, const std::string& cause) {
            const Json object{{"game", game.number},
                              {"file", game.file},
                              {"error", cause},
                              {"moves", Json::array()}};
            if (json) games.display().write(api::to_line(object) + '\n');
        };
        return games.read(files, {.take = take, .fail = fail});
    }

    void report(const Database& database, FiledGame& game, ProgressDisplay& display) const {
        const Rules& rules = database.rules();
        auto& [file, number, record, fault] = game;
        const Review found = review(database, record, rating);
        display.yield_to_results();
        if (json) {
            const Json object = api::review_json(rules, file, number, record, found, fault);
            fmt::print("{}\n", api::to_line(object));
        } else if (annotated) {
            if (!fault.empty()) record.add_comment("The record is cut short here, at a fault.");
            fmt::print("{}", to_string(rules.board, annotate(rules, std::move(record), found)));
        } else {
            print_review(rules, game, found);
        }
    }

    [[nodiscard]] Status summarize() const {
        GameFiles games(rule_options, notation, "analyze --summary", "", many_games_cache_bytes);
        std::optional<Summary> sum;
        const auto take = [&](auto&, auto& game) { sum->add(game.record, game.file, game.number); };
        const auto begin = [&](const Database& database) { sum.emplace(database); };
        const Status status = games.read(files, {take, begin});
        if (!sum || sum->games() == 0) return status;
        const std::uint64_t positions = top.value_or(Summary::usual_pitfalls);
        if (json) {
            fmt::print("{}\n", api::to_line(api::summary_json(*sum, positions)));
        } else if (tsv) {
            print_summary_tsv(*sum);
        } else {
            print_summary(*sum, positions);
        }
        return status;
    }
};

}  // namespace

void add_analyze(CommandLine& line) {
    line.add<Analyze>("analyze", "Review recorded games move by move, or sum them up");
}

}  // namespace moulin::tools
