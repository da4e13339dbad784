#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/symmetries.hpp"
#include "game/notation/move_text.hpp"
#include "game/situation.hpp"

// What `query --json` and the HTTP API share.

namespace moulin::api {

struct QueryOptions {
    RatingOptions rating;
    bool line = false;  ///< Adds the best line, at the price of rating the moves of each ply.
    bool merge_symmetric = false;  ///< One move stands for those that lead to symmetric positions.
};

/// A position (empty for the start) and the moves played from it, as a user wrote them.
/// Throws InputError.
[[nodiscard]] Situation read_situation(const SectorGraph& graph, std::string_view position,
                                       std::string_view moves,
                                       Notation notation = Notation::automatic);

/// One item of a batch: a position, or a game that leads to one. Throws InputError.
[[nodiscard]] Situation read_item(const SectorGraph& graph, std::string_view text,
                                  Notation notation = Notation::automatic);

/// Looks up at once the items that are plain positions, so that each block is read once. The result
/// gives the evaluation of any item by its index, or throws that item's error. The database and the
/// items must outlive it.
[[nodiscard]] std::function<Evaluation(std::size_t)> evaluate_items(
    const Database& database, std::span<const std::string> items,
    Notation notation = Notation::automatic);

/// The result of a query, before it is written as text or JSON.
struct Answer {
    Evaluation evaluation;
    std::vector<MergedMove> moves{};        ///< Each stands alone, unless the options merge them.
    std::vector<std::string> line{};        ///< As it is printed.
    std::optional<std::uint64_t> cut_at{};  ///< The budget of blocks, if it cut a search short.

    [[nodiscard]] std::optional<ForcedGain> forced() const {
        return moves.empty() ? std::nullopt : moves.front().forced;
    }
};

/// With `line_if_decided`, a game that is won or lost gets its line without the option too.
[[nodiscard]] Answer answer_query(const Database& database, const Situation& situation,
                                  const QueryOptions& options, bool line_if_decided = false);

/// The object of docs/query.md, on one line with no line end. Any thread may call it.
[[nodiscard]] std::string query_json(const Database& database, const Situation& situation,
                                     const QueryOptions& options = {});

/// `{"error": …}`, likewise.
[[nodiscard]] std::string error_json(std::string_view message);

}  // namespace moulin::api
