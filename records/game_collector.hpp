#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "records/prose.hpp"

namespace moulin {

/// Takes the parts of a text in their order, finds where each game begins and ends, and accounts
/// for what is not played. Its functions throw InputError if a game passes a limit.
class GameCollector {
public:
    GameCollector(const Rules& rules, Notation notation) : builder_(rules, notation) {}

    void add_blank_line() { gap_.has_blank = true; }
    void add_tag(const Tag& tag, bool is_closed = true);
    /// A line that states a rule, as Sanmill's options do.
    void add_option(const Tag& option);
    /// A position in any notation, or nothing for the start, and a command's moves or a note.
    void add_position(std::string_view position, Tokens moves, bool is_command);
    /// Words that stand before the next moves, on their line.
    void add_label(std::string_view words);
    /// Tokens with no word among them, and a fault of syntax that follows them.
    void add_moves(Tokens tokens, const std::optional<InputError>& fault = {});
    void add_words(std::string_view text, Tokens tokens);
    /// For a syntax that says itself where a game begins or ends.
    void part_games() { end_game_if(has_tags() || game_.has_start || game_.fault); }
    /// A fault that stands for a whole game.
    void add_faulty_game(const InputError& fault);
    void end_text();

    /// Of the game that is being read, and in the present line unless they name another.
    void warn(const InputError& warning);
    void fail(const InputError& fault) { game_.fault = game_.fault.value_or(at_line(fault, line)); }
    void hand_over(ReadGame game) {
        games.emplace_back(std::move(game), std::exchange(warnings, {}));
    }

    [[nodiscard]] bool has_tags() const { return !game_.tags.empty(); }
    [[nodiscard]] bool has_command() const { return game_.command.has_value(); }
    [[nodiscard]] bool has_moves() const { return game_.plies > 0; }
    [[nodiscard]] bool is_at_start() const { return !has_moves() && !game_.has_start; }
    /// Whether the game's last move stands right above, with no words or blank line between.
    [[nodiscard]] bool is_among_moves() const { return has_moves() && !gap_.is_wide(); }

    std::uint64_t line = 0;  ///< In which the next part begins.
    /// Those that have ended, each with its warnings. One value of JSON may hold very many.
    std::deque<std::pair<ReadGame, std::vector<InputError>>> games;
    std::vector<InputError> warnings;  ///< Those since the last game ended.

private:
    struct Draft : GameSoFar {
        std::vector<Tag> tags;
        std::vector<Tag> options;
        std::optional<PositionCommand> command;
        std::optional<InputError> fault;  ///< Of the text, and not of a move.
        std::string result = "*";
        bool has_two_results = false;
        bool has_last_word = false;    ///< A result stands after the moves.
        bool is_history = false;       ///< It began with a line of Malom's, and more may follow.
        bool has_surer_moves = false;  ///< Some move is more than a number with no side.
        bool may_lack_move = false;    ///< A placeholder stands after the last move and number.
        std::optional<WrittenStep> stated_result;  ///< By a line such as `Result: 1-0`.
        std::optional<InputError> unread;          ///< For the first words after the tags.
        std::optional<ProseReport> doubt;          ///< On words and moves that the game may need.
    };

    /// What stands between two parts of the text, and belongs to the game of the second.
    struct Gap {
        std::string words;
        std::vector<Tag> options;
        bool has_blank = false;
        bool begins_blank = false;  ///< A blank line stands above the words.
        bool is_label = false;      ///< The last words stand before the moves, on their line.

        [[nodiscard]] bool is_wide() const { return has_blank || !words.empty(); }
    };

    [[nodiscard]] bool has_begun() const {
        return !is_at_start() || has_tags() || game_.fault || builder_.fault();
    }
    [[nodiscard]] bool has_only_numbers() const {
        return has_moves() && game_.last_number == 0 && !game_.has_surer_moves;
    }
    void end_game_if(bool is_over);
    void end_game();
    void add_move(std::span<Token> tokens, bool is_alone);
    [[nodiscard]] bool begins_next_game(std::span<const Token> tokens);
    void add_step(Token token, const std::string& number = "");
    void forget_loose_numbers();
    void set_result(const std::string& result);
    void check_stated_result();
    void settle_doubt(bool is_needed);
    void hold(std::string_view words);
    void close_gap();

    RecordBuilder builder_;
    Draft game_;
    Gap gap_;
    std::optional<std::string> last_result_;  ///< Of the game before, if there was one.
};

/// What the errors for a text in another notation say.
inline constexpr const char* notations_read =
    "moves such as 1. d6 f4 are read, in a list, a table or JSON, and the notations of Sanmill, "
    "PlayOK, GoldToken, OpenSpiel, Malom and CodinGame";

/// Throws InputError if a record has more than its limit of something.
void require_at_most(std::size_t count, std::size_t limit, std::string_view unit);

}  // namespace moulin
