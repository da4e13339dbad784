#include "analysis/puzzles/recorded_puzzles.hpp"

#include <algorithm>

namespace moulin {

RecordedPuzzles::RecordedPuzzles(const Database& database, const RecordedPuzzleOptions& options)
    : database_(database), options_(options), symmetries_(database.rules().board) {
    check_puzzle_request(options.count, options.plies.value_or(1));
    if (options.plies) database.require_distances("a puzzle of a given length");
}

void RecordedPuzzles::add(const Record& record, const std::string& file, std::uint64_t game) {
    add_line(record, record, record.start.position, 0,
             {file, game, record.player(Color::white), record.player(Color::black)});
}

void RecordedPuzzles::add_line(const Record& record, const MoveSequence& line,
                               const Position& start, std::size_t first_ply, RecordedPly origin) {
    Game game(database_.rules(), start);
    for (const RecordedMove& recorded : line.moves) game.play(recorded.move);
    // A record that begins between a mill and its capture does not tell what stood before.
    std::size_t skipped = record.start.pending ? 1 : 0;
    if (options_.missed) skipped = std::max(skipped, record.prescribed_plies());
    for (std::size_t ply = 0; ply < game.positions().size() && !is_full(); ++ply) {
        origin.number = record.move_number(first_ply + ply);
        origin.played = ply < line.moves.size() ? std::optional(game.moves()[ply]) : std::nullopt;
        if (first_ply + ply >= skipped) consider(game.positions()[ply], origin);
    }
    if (options_.missed) return;
    origin.in_variation = true;
    for (std::size_t ply = 0; ply < line.moves.size() && !is_full(); ++ply) {
        for (const MoveSequence& variation : line.moves[ply].variations) {
            add_line(record, variation, game.positions()[ply], first_ply + ply, origin);
        }
    }
}

void RecordedPuzzles::consider(Position position, const RecordedPly& origin) {
    position.quiet_plies = 0;
    if (taken_.contains(symmetries_.class_of(position))) return;
    const Evaluation value = evaluate(database_, position);
    if (value.outcome == Outcome::loss) return;
    if (options_.plies && !may_have_length(value, *options_.plies)) return;
    if (options_.missed) {
        if (!origin.played) return;
        if (-evaluate(database_, after(position, *origin.played)).outcome >= value.outcome) return;
    }
    const auto puzzle = puzzle_in(database_, position, Puzzle::Source::record, options_.plies);
    if (!puzzle) return;
    taken_.insert(symmetries_.class_of(position));
    puzzles_.emplace_back(*puzzle).recorded = origin;
}

}  // namespace moulin
