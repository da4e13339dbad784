#include "analysis/puzzles/recorded_puzzles.hpp"

#include <algorithm>

namespace moulin {

RecordedPuzzles::RecordedPuzzles(const Database& database, const RecordedPuzzleOptions& options)
    : database_(database), options_(options), symmetries_(database.rules().board) {
    check_puzzle_request(options.count, options.plies.value_or(1));
    if (options.plies) database.require_distances("a puzzle of a given length");
}

void RecordedPuzzles::add(const Record& record, const std::string& file, std::uint64_t game) {
    const Game played = replay(database_.rules(), record).game;
    // A record that begins between a mill and its capture does not tell what stood before.
    std::size_t first = record.start.pending ? 1 : 0;
    if (options_.missed) first = std::max(first, record.prescribed_plies());
    for (std::size_t ply = first; ply < played.positions().size() && !is_full(); ++ply) {
        Position position = played.positions()[ply];
        position.quiet_plies = 0;
        std::optional<Move> move;
        if (ply < played.moves().size()) move = played.moves()[ply];
        const PositionClass position_class = symmetries_.class_of(position);
        if (taken_.contains(position_class) || !may_be_wanted(position, move)) continue;
        std::optional<Puzzle> puzzle = puzzle_in(database_, position, Puzzle::Source::record,
                                                 horizon_for(options_.plies.value_or(0)));
        if (!puzzle || (options_.plies && puzzle->length() != options_.plies)) continue;
        puzzle->recorded = {file,
                            game,
                            record.player(Color::white),
                            record.player(Color::black),
                            record.move_number(ply),
                            move};
        taken_.insert(position_class);
        puzzles_.push_back(std::move(*puzzle));
    }
}

bool RecordedPuzzles::may_be_wanted(const Position& position, std::optional<Move> played) const {
    const Evaluation value = evaluate(database_, position);
    if (value.outcome == Outcome::loss) return false;
    if (options_.plies && !may_have_length(value, *options_.plies)) return false;
    if (!options_.missed) return true;
    return played && -evaluate(database_, after(position, *played)).outcome < value.outcome;
}

}  // namespace moulin
