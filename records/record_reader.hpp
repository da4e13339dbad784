#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "game/notation/move_text.hpp"
#include "game/text.hpp"
#include "records/record.hpp"

namespace moulin {

class RecordText;

/// One game of a file, which may have a fault.
struct ReadGame {
    /// With a fault it has no result, and only the plies before the fault: none at all if the game
    /// is by other rules or may be in another notation.
    Record record;
    std::optional<InputError> fault{};  ///< It gives game, line and move number.
    /// The game's own rules, if they are not those in use and can be solved. That is its fault,
    /// unless it is a game of Sanmill's, which lets no side fly with stones in hand.
    std::shared_ptr<const Rules> stated_rules{};

    /// Whether there is anything to review: all of it, or some plies before a fault.
    [[nodiscard]] bool has_content() const { return !fault || !record.moves.empty(); }
};

/// Reads the games of a text in UTF-8 one by one, in all the notations of docs/notation.md.
/// Memory does not grow with the number of games.
class RecordReader {
public:
    static constexpr std::size_t max_line_bytes = std::size_t{1} << 18;
    static constexpr std::size_t max_record_bytes = std::size_t{4} << 20;
    static constexpr std::size_t max_tags = 1000;

    /// In a book, each row of a table with the column `moves` is a game, even if rows are numbered.
    RecordReader(const Rules& rules, ByteSource source, Notation notation = Notation::automatic,
                 bool is_book = false);
    ~RecordReader();

    /// The next game; none at the end of the file. A game that passes a limit ends the file.
    [[nodiscard]] std::optional<ReadGame> read();

    /// The same for callers that need a whole game: a fault is thrown.
    [[nodiscard]] std::optional<Record> next();

    /// Of the game last returned or refused, counting from 1.
    [[nodiscard]] std::uint64_t game_number() const { return game_number_; }

    /// What the last call passed over that may have been meant as moves, or had to guess at.
    /// Each names its line.
    [[nodiscard]] const std::vector<InputError>& warnings() const { return warnings_; }

    /// The error for a text in which no game was found.
    [[nodiscard]] InputError no_game() const;

private:
    std::unique_ptr<RecordText> text_;
    std::vector<InputError> warnings_;
    std::uint64_t game_number_ = 0;
    bool has_ended_ = false;
};

}  // namespace moulin
