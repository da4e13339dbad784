#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/notation/move_text.hpp"

namespace moulin {

/// Splits lines into tokens. Comments and round brackets may run over lines.
class MoveScanner {
public:
    static constexpr int max_nesting = 100;

    explicit MoveScanner(Notation notation = Notation::automatic) : notation_(notation) {}

    /// Throws InputError if variations nest too deeply.
    [[nodiscard]] std::vector<Token> scan(std::string_view line);
    /// The same for a text of any number of lines.
    [[nodiscard]] std::vector<Token> scan_lines(std::string_view text);
    /// The same, with views of the text for what is in brackets, which would else be copied anew
    /// at each level of nesting.
    [[nodiscard]] std::vector<Token> scan_variation(std::string_view text);

    /// "comment" or "variation", if the lines so far end inside one.
    [[nodiscard]] std::optional<std::string_view> unclosed() const;
    [[nodiscard]] Notation notation() const { return notation_; }

private:
    void scan_comment(std::string_view& text, std::vector<Token>& tokens);
    void scan_bracketed(std::string_view& text, std::vector<Token>& tokens);
    void scan_next(std::string_view& text, std::vector<Token>& tokens);
    void keep(std::string_view part);
    bool take_comment_start(std::string_view& text);

    Notation notation_;
    std::string_view comment_end_;  ///< Empty outside a comment.
    int depth_ = 0;
    std::string bracketed_;
    const char* bracket_start_ = nullptr;
    bool gives_views_ = false;
};

/// The moves of a list, and the words in it that are none. Throws InputError.
[[nodiscard]] std::vector<Token> scan_moves(std::string_view text,
                                            Notation notation = Notation::automatic);

/// Whether a text begins as a comment or a variation does.
[[nodiscard]] bool starts_remark(std::string_view text);

/// A comment as one printable line in braces, which the scanner reads back; empty if it is blank.
[[nodiscard]] std::string in_braces(std::string_view comment);

}  // namespace moulin
