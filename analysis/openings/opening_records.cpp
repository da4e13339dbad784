#include "analysis/openings/opening_records.hpp"

#include <vector>

#include "records/stated_rules.hpp"

namespace moulin {
namespace {

class TreeWriter {
public:
    explicit TreeWriter(const OpeningTree& tree) : tree_(tree), sizes_(tree.openings().size(), 1) {
        for (std::size_t index = sizes_.size() - 1; index > 0; --index) {
            sizes_[tree.openings()[index].parent] += sizes_[index];
        }
    }

    void write(std::size_t index, const std::function<void(const Record&)>& take,
               std::size_t max_positions) const {
        const Opening& opening = tree_.openings()[index];
        if (sizes_[index] <= max_positions) return take(record_from(opening));
        for (std::uint32_t child = 0; child < opening.children; ++child) {
            write(opening.first_child + child, take, max_positions);
        }
    }

private:
    [[nodiscard]] Record record_from(const Opening& top) const {
        const std::vector<Opening>& openings = tree_.openings();
        Record record;
        record.tags.push_back({"Event", "Openings"});
        state_rules(record, tree_.rules());
        record.start.position = tree_.start();
        for (const Move& move : tree_.line(top)) record.moves.push_back({move});
        for (const Opening* at = &top; at != &openings.front(); at = &openings[at->parent]) {
            record.moves[at->plies - 1] = annotated(*at);
        }
        extend(record, top);
        return record;
    }

    /// The first child goes on with the line, and the others are its variations.
    void extend(MoveSequence& line, const Opening& from) const {
        if (from.children == 0) return;
        const auto children = std::span(tree_.openings()).subspan(from.first_child, from.children);
        line.moves.push_back(annotated(children.front()));
        for (const Opening& child : children.subspan(1)) {
            MoveSequence& variation = line.moves.back().variations.emplace_back();
            variation.moves.push_back(annotated(child));
            extend(variation, child);
        }
        extend(line, children.front());
    }

    [[nodiscard]] RecordedMove annotated(const Opening& opening) const {
        return {opening.move, std::string(tree_.mark(opening)),
                describe(tree_.rules().board, opening)};
    }

    const OpeningTree& tree_;
    std::vector<std::size_t> sizes_;  ///< Of each position's subtree.
};

}  // namespace

void for_each_record(const OpeningTree& tree, const std::function<void(const Record&)>& take,
                     std::size_t max_positions) {
    TreeWriter(tree).write(0, take, max_positions);
}

}  // namespace moulin
