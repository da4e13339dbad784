#include "analysis/puzzles/puzzle.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/rater.hpp"
#include "game/notation.hpp"
#include "game/words.hpp"

namespace moulin {

std::optional<Puzzle> puzzle_in(const Database& database, const Position& position,
                                Puzzle::Source source, std::optional<int> plies) {
    Game game(database.rules(), position);
    const std::vector<RatedMove> moves = rate_moves(database, game, {.horizon = 0});
    if (moves.size() < 2 || moves[1].evaluation.outcome == moves[0].evaluation.outcome) return {};
    Puzzle puzzle{position, moves[0].evaluation, {moves[0].move}, source};
    const int horizon = std::clamp(plies.value_or(0), default_horizon, max_horizon);
    // A solution that is as long as a distance must follow the distances alone.
    Rater rater(database, {.horizon = puzzle.evaluation.distance ? 0 : horizon});
    if (puzzle.evaluation.outcome == Outcome::win && !puzzle.evaluation.distance) {
        puzzle.forced = rater.rate(game, std::nullopt, moves[0].move).front().forced;
    }
    if (plies && puzzle.length() != plies) return {};
    if (puzzle.length() > 1) {
        puzzle.solution = rater.line(game, std::nullopt, {.max_plies = *puzzle.length()});
    }
    return puzzle;
}

std::string_view to_string(Puzzle::Source source) {
    constexpr std::array<std::string_view, 3> names{"board", "play", "record"};
    return names.at(static_cast<std::size_t>(source));
}

std::optional<std::string> last_ply_of(const Rules& rules, const Puzzle& puzzle) {
    if (!puzzle.length()) return std::nullopt;
    Position last = puzzle.position;
    for (const Move& move : puzzle.solution) last = after(last, move);
    if (ending_on_board(rules, last)) return "end";
    const std::string act = puzzle.solution.back().captures.empty() ? "placement" : "capture";
    return last.to_move == puzzle.position.to_move ? "opponent_" + act : act;
}

std::string describe_task(const Rules& rules, const Puzzle& puzzle) {
    const std::string_view side = name_of(puzzle.position.to_move);
    const bool wins = puzzle.evaluation.outcome != Outcome::draw;
    std::string task = fmt::format("{} to move and {}", side, wins ? "win" : "hold the draw");
    const std::optional<std::string> last_ply = last_ply_of(rules, puzzle);
    if (!last_ply) return task;
    if (puzzle.forced) {
        return fmt::format("{}. {} {}", task, side, describe(*puzzle.forced, Outcome::win));
    }
    const std::string length = counted(std::ssize(puzzle.solution), "ply", "plies");
    if (rules.metric == Metric::end) return fmt::format("{} in {}", task, length);
    // A distance to capture promises no end, so only the solution is described.
    task += fmt::format(". The solution takes {} and ends ", length);
    if (last_ply == "end") return task + "the game";
    const std::string_view act = puzzle.solution.back().captures.empty() ? "placement" : "capture";
    if (last_ply == act) return task + fmt::format("with {}'s {}", side, act);
    return task + fmt::format("with a {} by {}, who is still lost", act,
                              name_of(other(puzzle.position.to_move)));
}

std::string describe_origin(const Board& board, const Puzzle& puzzle) {
    if (!puzzle.recorded) return "";
    const auto& [file, game, white, black, number, played, in_variation] = *puzzle.recorded;
    std::string text = describe_game(file, game, white, black);
    if (in_variation) return text + fmt::format(", in a variation at move {}", number);
    if (!played) return text + ", where the record stops";
    return text + fmt::format("; {} {} was played", written_number(number, puzzle.position.to_move),
                              to_string(board, *played));
}

}  // namespace moulin
