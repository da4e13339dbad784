#include "tools/study/review_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "game/notation.hpp"
#include "game/notation/move_scanner.hpp"
#include "game/options/rule_table.hpp"
#include "game/text.hpp"
#include "game/words.hpp"
#include "records/record_writer.hpp"
#include "tools/terminal/position_words.hpp"

namespace moulin::tools {
namespace {

/// The record's own mark, comment and variations, each on a line under the ply's row.
void print_record_notes(const Board& board, const Record& record, std::size_t ply) {
    const RecordedMove recorded =
        ply < record.moves.size() ? record.moves[ply] : record.pending_ply();
    const std::string comment = without_annotation(recorded.comment);
    const std::string mark = comment == recorded.comment ? recorded.mark : "";
    if (!mark.empty() || !comment.empty()) {
        fmt::print("{:9}{}\n", "", trim(printable(mark + ' ' + in_braces(comment))));
    }
    for (const MoveSequence& variation : recorded.variations) {
        fmt::print("{:9}{}\n", "", variation_text(board, record, variation, ply));
    }
}

void print_heading(const FiledGame& game) {
    const Record& record = game.record;
    fmt::print("{}{}\n",
               describe_game(game.file, game.number, record.player(Color::white),
                             record.player(Color::black)),
               record.result == "*" ? "" : ", " + record.result);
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
                   counted(static_cast<std::int64_t>(plies), "ply", "plies"));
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

void print_end(const Board& board, const Review& review, bool is_whole) {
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

}  // namespace

void print_review(const Rules& rules, const FiledGame& game, const Review& review) {
    const Record& record = game.record;
    print_heading(game);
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
    print_end(rules.board, review, game.fault.empty());
    if (record.pending) print_record_notes(rules.board, record, record.moves.size());
    if (review.cut_at) fmt::print("{}\n", cut_notice(*review.cut_at));
    fmt::print("\n");
}

}  // namespace moulin::tools
