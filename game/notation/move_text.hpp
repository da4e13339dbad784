#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// The words of a move list, before any board gives them a meaning.

namespace moulin {

/// Whose spelling a text is in. Only OpenSpiel's numbers cannot be told from the text.
enum class Notation : std::uint8_t { automatic, openspiel, malom, codingame };

/// The names of all but the first.
inline constexpr std::array<std::string_view, 3> notation_names = {"openspiel", "malom",
                                                                   "codingame"};

/// By its name in either case; automatic if that is empty. Throws InputError.
[[nodiscard]] Notation parse_notation(std::string_view name);

/// Each part is a point's name in lower case, or its number in reading order from 1, or empty.
struct WrittenMove {
    std::string from;
    std::string to;
    std::string victim;
    /// It is one of OpenSpiel's actions, in which a lone point is the victim if a capture is owed.
    bool is_action = false;
};

struct Token {
    enum class Kind : std::uint8_t {
        move,
        move_number,  ///< "3.", or a bare 3 before a move that names its points.
        mark,         ///< "!?", also when it was written "$5".
        comment,
        bracketed,  ///< All that stood in round brackets: a variation, or a remark.
        result,     ///< "1-0", "0-1", "1/2-1/2" or "*", however it was written.
        unknown,
    };

    Kind kind;
    std::string text;
    WrittenMove move{};
    /// In place of `text`, for brackets within a variation: a view of that variation's text.
    std::string_view inside{};
    /// It is a further capture in the same word as the move before, as in `d6xg1xa4`.
    bool is_joined = false;

    [[nodiscard]] std::string_view contents() const { return text.empty() ? inside : text; }
    /// Whether it stands in a move's place: a move, or a word that is none.
    [[nodiscard]] bool is_played() const { return kind == Kind::move || kind == Kind::unknown; }
    /// Whether it is a capture without its move, such as `xg1`.
    [[nodiscard]] bool is_capture() const { return kind == Kind::move && move.to.empty(); }
    /// Only its neighbours tell whether such a move is a placement or a move's number.
    [[nodiscard]] bool is_bare_number() const;
    /// Whether it is a move such as `d6`, as opposed to `5`.
    [[nodiscard]] bool names_points() const;
};

/// Takes one word off a text that begins with neither a blank, a comment nor a bracket. None for
/// what has no meaning, such as a comma, or the dots that stand for White's missing move.
[[nodiscard]] std::optional<Token> take_token(std::string_view& text, Notation notation);

/// Whether a move's number, such as "1..." or "12.", is 1.
[[nodiscard]] bool is_first_number(std::string_view number);

/// Whether a text begins with a point in the form `(ring,place)` of Sanmill's older releases.
[[nodiscard]] bool starts_ring_point(std::string_view text);

/// The result that a text such as "½–½" stands for.
[[nodiscard]] std::optional<std::string> read_result(std::string_view text);

}  // namespace moulin
