#include "analysis/openings/opening_tree.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/rater.hpp"
#include "analysis/review.hpp"
#include "analysis/symmetries.hpp"
#include "db/format/manifest.hpp"
#include "game/notation.hpp"
#include "game/words.hpp"
#include "records/stated_rules.hpp"

namespace moulin {
namespace {

/// Sets the value of each position and counts its replies. Returns those that keep the value.
std::vector<std::vector<Move>> assess(const Database& database, std::span<Opening> openings) {
    const Rules& rules = database.rules();
    std::vector<Position> positions;  // Each one, followed by its successors.
    std::vector<std::vector<Move>> moves(openings.size());
    for (std::size_t i = 0; i < openings.size(); ++i) {
        const Position position = positions.emplace_back(openings[i].position);
        if (!is_out_of_plies(rules, position)) moves[i] = legal_moves(rules, position);
        for (const Move& move : moves[i]) positions.push_back(after(position, move));
    }
    const std::vector<Evaluation> evaluations = evaluate(database, positions);
    auto next = evaluations.begin();
    for (std::size_t i = 0; i < openings.size(); ++i) {
        Opening& opening = openings[i];
        opening.evaluation = *next++;
        for (const Move& move : std::exchange(moves[i], {})) {
            if (-(next++)->outcome >= opening.evaluation.outcome) moves[i].push_back(move);
            ++opening.replies;
        }
        opening.losing_replies = opening.replies - static_cast<int>(moves[i].size());
    }
    return moves;
}

Move repertoire_move(const Database& database, const Opening& from, std::span<const Move> sound) {
    // No reply to a winning move can make things worse, and a winner must make progress.
    if (from.evaluation.outcome == Outcome::win) {
        return Rater(database).best_move(Game(database.rules(), from.position)).move;
    }
    std::vector<Opening> tried;
    for (const Move& move : sound) tried.push_back({after(from.position, move), move});
    assess(database, tried);
    const auto share_wrong = [](const Opening& opening) {
        return static_cast<double>(opening.losing_replies) / std::max(opening.replies, 1);
    };
    return tried.at(std::ranges::max_element(tried, {}, share_wrong) - tried.begin()).move;
}

std::vector<Opening> grow_tree(const Database& database, const Opening& root,
                               const OpeningOptions& options) {
    const Symmetries symmetries(database.rules().board);
    std::map<Color, PositionClasses> seen;  // By the side to move.
    const auto is_new = [&](const Position& position) {
        return seen[position.to_move].insert(symmetries.class_of(position)).second;
    };
    is_new(root.position);
    std::vector<Opening> all{root};
    for (std::uint32_t next = 0; next < all.size();) {
        // Many at a time, so that each block is read once for all of them.
        const std::size_t batch = std::min<std::size_t>(8192, all.size() - next);
        for (std::vector<Move>& moves : assess(database, std::span(all).subspan(next, batch))) {
            Opening opening = all[next];
            const int depth = opening.plies - root.plies;
            if (depth == options.plies || opening.replies == 0) {
                moves.clear();
            } else if (opening.position.to_move == options.repertoire) {
                opening.choice = repertoire_move(database, opening, moves);
                moves = {*opening.choice};
            } else if (!options.sound) {
                moves = legal_moves(database.rules(), opening.position);
            }
            opening.first_child = static_cast<std::uint32_t>(all.size());
            for (const Move& move : moves) {
                const Position position = after(opening.position, move);
                if (is_new(position)) all.push_back({position, move, next, opening.plies + 1});
            }
            opening.children = static_cast<std::uint32_t>(all.size()) - opening.first_child;
            all[next++] = opening;
            if (all.size() - 1 <= options.max_positions) continue;
            throw InputError(
                fmt::format("the tree would hold over {} positions; ask for at most {}",
                            options.max_positions, counted(depth, "ply", "plies")),
                "tree_too_large", {{"plies", std::to_string(depth)}});
        }
    }
    return all;
}

/// The first child goes on with the line, and the others are its variations.
void add_branches(MoveSequence& line, const OpeningTree& tree, const Opening& from) {
    const std::span<const Opening> children = tree.children(from);
    if (children.empty()) return;
    line.moves.push_back(tree.annotated(children.front()));
    for (const Opening& child : children.subspan(1)) {
        MoveSequence& variation = line.moves.back().variations.emplace_back();
        variation.moves.push_back(tree.annotated(child));
        add_branches(variation, tree, child);
    }
    add_branches(line, tree, children.front());
}

std::size_t subtree_size(const OpeningTree& tree, const Opening& top) {
    std::size_t size = 1;
    for (const Opening& child : tree.children(top)) size += subtree_size(tree, child);
    return size;
}

/// `record` leads to `top`.
void split_into_records(const OpeningTree& tree, const Opening& top, Record record,
                        const std::function<void(const Record&)>& take, std::size_t max_positions) {
    if (subtree_size(tree, top) <= max_positions) {
        add_branches(record, tree, top);
        return take(record);
    }
    for (const Opening& child : tree.children(top)) {
        record.moves.push_back(tree.annotated(child));
        split_into_records(tree, child, record, take, max_positions);
        record.moves.pop_back();
    }
}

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
    const auto plies = static_cast<int>(root_.moves().size());
    openings_ = grow_tree(database, {.position = position, .plies = plies}, options);
}

std::span<const Opening> OpeningTree::listed(bool last_ply) const {
    const std::span<const Opening> all = std::span(openings_).subspan(1);
    return last_ply ? all.last(std::ranges::count(all, openings_.back().plies, &Opening::plies))
                    : all;
}

std::vector<Move> OpeningTree::line(const Opening& opening) const {
    std::vector<Move> moves = root_.moves();
    moves.resize(opening.plies);
    for (const Opening* at = &opening; at->plies > root().plies; at = &openings_[at->parent]) {
        moves[at->plies - 1] = at->move;
    }
    return moves;
}

RecordedMove OpeningTree::annotated(const Opening& opening) const {
    const Outcome before = openings_[opening.parent].evaluation.outcome;
    return {opening.move, std::string(mistake_mark(before, -opening.evaluation.outcome)),
            describe(rules().board, opening)};
}

std::map<int, OutcomeCounts> OpeningTree::counts() const {
    std::map<int, OutcomeCounts> by_ply;
    for (const Opening& opening : listed()) {
        ++by_ply[opening.plies][opening.evaluation.outcome];
    }
    return by_ply;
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

void for_each_record(const OpeningTree& tree, const std::function<void(const Record&)>& take,
                     std::size_t max_positions) {
    Record record;
    record.tags.push_back({"Event", "Openings"});
    state_rules(record, tree.rules());
    record.start.position = tree.start();
    for (const Move& move : tree.line(tree.root())) record.moves.push_back({move});
    split_into_records(tree, tree.root(), record, take, max_positions);
}

}  // namespace moulin
