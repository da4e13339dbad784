#pragma once

#include "analysis/evaluation.hpp"
#include "analysis/statistics.hpp"
#include "records/record.hpp"

namespace moulin {

struct OpeningOptions {
    static constexpr int max_plies = 100;

    int plies = 2;
    bool sound = false;  ///< Only moves that keep the value.
    /// This side plays one move in each position: of those that keep the value, the one after which
    /// the greatest share of the replies go wrong, or else the quickest win.
    std::optional<Color> repertoire{};
    std::size_t max_positions = 2'000'000;
};

/// A node of the tree. Its position is oriented as its line of moves reaches it.
struct Opening {
    Position position;
    Move move{};  ///< From its parent.
    std::uint32_t parent = 0;
    int plies = 0;                  ///< The length of its line.
    std::uint32_t first_child = 0;  ///< Children stand together.
    std::uint32_t children = 0;
    Evaluation evaluation{};
    int replies = 0;         ///< Its legal moves.
    int losing_replies = 0;  ///< Those that lower its value.
    /// The repertoire's move. It has no child if that position stands elsewhere in the tree.
    std::optional<Move> choice{};
};

/// What can follow a position within some plies. Each symmetry class stands once, under the first
/// of the shortest lines that reach it, so no line repeats a position.
class OpeningTree {
public:
    /// Lines begin with the moves of the game. If its last move was quiet they begin where it
    /// stands instead, for the values would else depend on repetitions. Throws InputError if a
    /// capture is pending, or as soon as the tree outgrows `max_positions`.
    OpeningTree(const Database& database, const Situation& root, const OpeningOptions& options);

    [[nodiscard]] const Rules& rules() const { return root_.rules(); }
    /// Where every line begins.
    [[nodiscard]] const Position& start() const { return root_.positions().front(); }
    /// The root, then each ply in turn.
    [[nodiscard]] const std::vector<Opening>& openings() const { return openings_; }
    [[nodiscard]] const Opening& root() const { return openings_.front(); }
    /// All but the root, or only those of the last ply.
    [[nodiscard]] std::span<const Opening> listed(bool last_ply = false) const;
    [[nodiscard]] std::span<const Opening> children(const Opening& opening) const {
        return std::span(openings_).subspan(opening.first_child, opening.children);
    }
    [[nodiscard]] std::vector<Move> line(const Opening& opening) const;
    /// Its last move, marked as in a review if it was a mistake, and its description as a comment.
    [[nodiscard]] RecordedMove annotated(const Opening& opening) const;
    /// The positions of each ply below the root, by their value for the side to move.
    [[nodiscard]] std::map<int, OutcomeCounts> counts() const;

private:
    Game root_;
    std::vector<Opening> openings_;
};

/// Such as "draw; 3 of 21 replies go wrong".
[[nodiscard]] std::string describe(const Board& board, const Opening& opening);

/// As many as fit, with their comments, within the reader's limit on one record.
inline constexpr std::size_t max_positions_in_record = 30'000;

/// Hands over the tree as a record with variations, marks and a comment on each position. A tree of
/// more than `max_positions` is split by its first moves into several records.
void for_each_record(const OpeningTree& tree, const std::function<void(const Record&)>& take,
                     std::size_t max_positions = max_positions_in_record);

}  // namespace moulin
