#include "analysis/openings/opening_tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analysis/rater.hpp"
#include "analysis/review.hpp"
#include "analysis/symmetries.hpp"
#include "db/format/manifest.hpp"
#include "game/notation.hpp"
#include "game/words.hpp"

namespace moulin {
namespace {

/// The moves of a position, and those among them that keep its value.
struct Replies {
    Evaluation evaluation;
    std::vector<Move> all{};
    std::vector<Move> sound{};

    [[nodiscard]] std::size_t losing() const { return all.size() - sound.size(); }
};

std::vector<Replies> replies_to(const Database& database, std::span<const Position> positions) {
    const Rules& rules = database.rules();
    std::vector<Replies> found;
    for (const Evaluation& evaluation : evaluate(database, positions))
        found.push_back({evaluation});
    std::vector<Position> successors;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        if (!is_out_of_plies(rules, positions[i])) found[i].all = legal_moves(rules, positions[i]);
        for (const Move& move : found[i].all) successors.push_back(after(positions[i], move));
    }
    const std::vector<Evaluation> sequels = evaluate(database, successors);
    auto sequel = sequels.begin();
    for (Replies& replies : found) {
        for (const Move& move : replies.all) {
            if (-(sequel++)->outcome >= replies.evaluation.outcome) replies.sound.push_back(move);
        }
    }
    return found;
}

Move repertoire_move(const Database& database, const Position& position, const Replies& own) {
    // No reply to a winning move can make things worse, and a winner must make progress.
    if (own.evaluation.outcome == Outcome::win) {
        return Rater(database).best_move(Game(database.rules(), position)).move;
    }
    std::vector<Position> successors;
    successors.reserve(own.sound.size());
    for (const Move& move : own.sound) successors.push_back(after(position, move));
    const std::vector<Replies> theirs = replies_to(database, successors);
    const auto share_wrong = [](const Replies& replies) {
        return static_cast<double>(replies.losing()) /
               static_cast<double>(std::max<std::size_t>(replies.all.size(), 1));
    };
    return own.sound.at(std::ranges::max_element(theirs, {}, share_wrong) - theirs.begin());
}

class TreeBuilder {
public:
    TreeBuilder(const Database& database, const OpeningOptions& options, const Opening& root)
        : database_(database),
          options_(options),
          symmetries_(database.rules().board),
          openings_{root} {
        is_new(root.position);
    }

    std::vector<Opening> build() && {
        // Many at a time, so that each block is read once for all of them.
        constexpr std::size_t batch = 8192;
        for (std::size_t next = 0; next < openings_.size();) {
            std::vector<Position> positions(std::min(batch, openings_.size() - next));
            for (std::size_t i = 0; i < positions.size(); ++i) {
                positions[i] = openings_[next + i].position;
            }
            for (const Replies& replies : replies_to(database_, positions)) grow(next++, replies);
        }
        return std::move(openings_);
    }

private:
    void grow(std::size_t index, const Replies& replies) {
        Opening opening = openings_[index];
        opening.evaluation = replies.evaluation;
        opening.replies = static_cast<int>(replies.all.size());
        opening.losing_replies = static_cast<int>(replies.losing());
        opening.first_child = static_cast<std::uint32_t>(openings_.size());
        const int depth = opening.plies - openings_.front().plies;
        if (depth < options_.plies && !replies.all.empty()) {
            if (opening.position.to_move == options_.repertoire) {
                opening.choice = repertoire_move(database_, opening.position, replies);
                add_child(index, *opening.choice);
            } else {
                for (const Move& move : options_.sound ? replies.sound : replies.all) {
                    add_child(index, move);
                }
            }
        }
        opening.children = static_cast<std::uint32_t>(openings_.size()) - opening.first_child;
        openings_[index] = opening;
        if (openings_.size() - 1 > options_.max_positions) throw too_large(depth);
    }

    void add_child(std::size_t parent, const Move& move) {
        Opening child{after(openings_[parent].position, move), move,
                      static_cast<std::uint32_t>(parent)};
        child.plies = openings_[parent].plies + 1;
        if (is_new(child.position)) openings_.push_back(child);
    }

    bool is_new(const Position& position) {
        PositionClasses& seen = seen_[static_cast<std::size_t>(position.to_move)];
        return seen.insert(symmetries_.class_of(position)).second;
    }

    [[nodiscard]] InputError too_large(int plies_that_fit) const {
        return {fmt::format("the tree would hold over {} positions; ask for at most {}",
                            options_.max_positions, counted(plies_that_fit, "ply", "plies")),
                "tree_too_large",
                {{"plies", std::to_string(plies_that_fit)}}};
    }

    const Database& database_;
    const OpeningOptions& options_;
    Symmetries symmetries_;
    std::array<PositionClasses, 2> seen_;  ///< By the side to move.
    std::vector<Opening> openings_;
};

}  // namespace

OpeningTree::OpeningTree(const Database& database, const Situation& root,
                         const OpeningOptions& options)
    : root_(root.game) {
    if (options.plies < 1 || options.plies > OpeningOptions::max_plies) {
        throw InputError(fmt::format("a tree has from 1 to {} plies", OpeningOptions::max_plies));
    }
    if (root.pending) {
        throw InputError("a capture is pending; a tree begins after a whole turn",
                         "capture_pending");
    }
    if (root.game.ending()) throw InputError("the game is over", "game_over");
    const Position position = root_.position();
    require_rules(database.folder(), database.rules(), root_.rules());
    if (position.quiet_plies > 0) root_ = Game(database.rules(), position);
    Opening first{position};
    first.plies = static_cast<int>(root_.moves().size());
    openings_ = TreeBuilder(database, options, first).build();
}

std::vector<Move> OpeningTree::line(const Opening& opening) const {
    std::vector<Move> moves = root_.moves();
    moves.resize(opening.plies);
    for (const Opening* at = &opening; at->plies > openings_.front().plies;
         at = &openings_[at->parent]) {
        moves[at->plies - 1] = at->move;
    }
    return moves;
}

std::string_view OpeningTree::mark(const Opening& opening) const {
    return mistake_mark(openings_[opening.parent].evaluation.outcome, -opening.evaluation.outcome);
}

std::vector<PlyCounts> OpeningTree::counts() const {
    std::vector<PlyCounts> plies;
    for (const Opening& opening : std::span(openings_).subspan(1)) {
        if (plies.empty() || plies.back().plies != opening.plies) plies.push_back({opening.plies});
        PlyCounts& ply = plies.back();
        const Outcome outcome = opening.evaluation.outcome;
        ++(outcome == Outcome::draw ? ply.draws
                                    : (outcome == Outcome::win ? ply.wins : ply.losses));
    }
    return plies;
}

std::string describe(const Board& board, const Opening& opening) {
    const std::optional<Color> side = winner(opening.evaluation.outcome, opening.position.to_move);
    std::string text = side ? fmt::format("{} wins", name_of(*side)) : "draw";
    if (opening.replies == 0) text += "; the game is over";
    if (opening.losing_replies > 0) {
        text += fmt::format("; {} of {} replies go{} wrong", opening.losing_replies,
                            opening.replies, opening.losing_replies == 1 ? "es" : "");
    }
    if (opening.choice && opening.children == 0) {
        text += fmt::format("; {} joins another line", to_string(board, *opening.choice));
    }
    return text;
}

}  // namespace moulin
