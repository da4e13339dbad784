#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/notation/move_text.hpp"
#include "game/position.hpp"

// The words of a list of moves.

namespace moulin {

/// How deeply variations, or the JSON of a record, may nest.
inline constexpr int max_nesting = 100;

struct Token {
    enum class Kind : std::uint8_t {
        move,
        move_number,  ///< "3.", or a bare 3 before a move that names its points.
        mark,         ///< "!?", also when it was written "$5".
        comment,
        bracketed,  ///< All that stood in round brackets: a variation, or a remark.
        result,     ///< "1-0", "0-1", "1/2-1/2" or "*", however it was written.
        /// Dots, or a `?` that marks no move. It may stand for a move that is missing.
        placeholder,
        divider,   ///< `;` or `//` with no words after it. Its text has the blank before it.
        position,  ///< Where a record begins. The scanner gives none.
        word,
        unknown,  ///< A number that is no move, or a mistyped move such as `dd6`.
    };

    Kind kind;
    std::string text;
    WrittenMove move{};
    /// Whose move the text says that it is.
    std::optional<Color> side{};
    /// In place of `text`, for what stands in brackets if the scan borrows.
    std::string_view inside{};
    /// It is a further capture in the same word as the move before, as in `d6xg1xa4`.
    bool is_joined = false;

    [[nodiscard]] bool is_move() const { return kind == Kind::move; }
    [[nodiscard]] bool is_move_number() const { return kind == Kind::move_number; }
    [[nodiscard]] bool is_word() const { return kind == Kind::word; }
    /// Whether it stands in a move's place: a move, or a word that is none.
    [[nodiscard]] bool is_played() const { return is_move() || is_word() || kind == Kind::unknown; }
    /// Whether it is a capture without its move, such as `xg1`.
    [[nodiscard]] bool is_capture() const { return is_move() && move.to.empty(); }
    /// Whether it is digits alone, which may be one of PlayOK's points or any other number.
    [[nodiscard]] bool is_bare_number() const {
        return is_played() && !move.is_action && std::ranges::all_of(text, is_digit);
    }
    /// Whether it is a move such as `d6`, as opposed to `5`.
    [[nodiscard]] bool names_points() const {
        return is_move() && !is_digit((move.to.empty() ? move.victim : move.to)[0]);
    }
};

struct Tokens : std::vector<Token> {
    [[nodiscard]] bool any(auto holds) const { return std::ranges::any_of(*this, holds); }
    [[nodiscard]] auto count(auto holds) const { return std::ranges::count_if(*this, holds); }
    [[nodiscard]] bool has_word() const { return any(&Token::is_word); }
    [[nodiscard]] bool names_points() const { return any(&Token::names_points); }
    [[nodiscard]] bool begin_with_move() const { return !empty() && front().names_points(); }
    /// Whether they hold a move that names its points, or a mistyped one, and no word.
    [[nodiscard]] bool are_only_moves() const;
    /// Adds more, with the side that the text gives them.
    void append(Tokens more, std::optional<Color> side = {}) {
        for (Token& token : more) emplace_back(std::move(token)).side = side;
    }
};

/// Finds the end of a comment or a variation, which may run over lines.
class OpenBrackets {
public:
    /// Takes off all up to the closing bracket, or else the whole text, and says whether it closed.
    /// The first text begins with the opening one. Throws InputError if they nest too deeply.
    bool close(std::string_view& text);

private:
    std::string_view comment_end_;  ///< Empty outside a comment.
    int depth_ = 0;
};

/// Takes the tokens off a text, up to its end, a tag, or a bracket that is not closed.
/// Throws InputError if variations nest too deeply.
[[nodiscard]] Tokens take_tokens(std::string_view& text, Notation notation);

/// All tokens of a text. Whatever `take_tokens` would leave is one unknown token. A scan that
/// `borrows` only views what is in brackets, which would else be copied at each level of nesting.
[[nodiscard]] Tokens scan(std::string_view text, Notation notation, bool borrows = false);

/// The error for a text that begins with a bracket and never closes it.
[[nodiscard]] InputError never_closed(std::string_view text, std::string_view where = "");

/// Whether a text begins as a comment or a variation does.
[[nodiscard]] bool starts_remark(std::string_view text);

/// The name of the tag that a text begins with, as `[Name "` does; else it is empty.
[[nodiscard]] std::string_view leading_tag_name(std::string_view text);

/// The number that a text such as "12..." begins with, or 0.
[[nodiscard]] int leading_number(std::string_view text);

/// Whether a move's number is written as Black's, such as "3...".
[[nodiscard]] bool is_blacks_number(std::string_view number);

/// The result that a text such as "½–½" stands for.
[[nodiscard]] std::optional<std::string> read_result(std::string_view text);

/// A comment as one printable line in braces, which the scanner reads back; empty if it is blank.
[[nodiscard]] std::string in_braces(std::string_view comment);

}  // namespace moulin
