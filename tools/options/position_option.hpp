#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/situation.hpp"
#include "indexing/sector_graph.hpp"
#include "tools/options/shared_options.hpp"

namespace moulin::tools {

/// A position as an argument, with `--moves` and `--notation`. The accessors throw InputError.
class PositionOption {
public:
    void declare(Command& command, const std::string& moves_help);

    [[nodiscard]] bool given() const { return !words_.empty() || moves_; }
    [[nodiscard]] Notation notation() const { return notation_; }
    /// The record that was given in place of a position or of moves, if one was.
    [[nodiscard]] std::optional<std::string> pasted_game() const;
    /// Where the position and the moves lead.
    [[nodiscard]] Situation situation(const SectorGraph& graph) const;
    /// The point on which the last move to that situation ended, if the texts tell that.
    [[nodiscard]] std::optional<Point> last_point(const SectorGraph& graph,
                                                  const Situation& now) const;

private:
    [[nodiscard]] std::string position() const;

    Notation notation_ = Notation::automatic;
    std::vector<std::string> words_;
    std::optional<std::string> moves_;
};

}  // namespace moulin::tools
