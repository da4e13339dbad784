#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "records/record_builder.hpp"
#include "records/record_line.hpp"
#include "records/record_reader.hpp"

namespace moulin {

/// The game that is being read. It keeps the first fault instead of throwing it, since the reader
/// must still follow the game to find where it ends.
///
/// After `position … moves …`, a list of moves may be the whole game from the empty board, repeat
/// those moves, or go on from them. Only playing it shows which, so all three readings are kept up.
class RecordDraft {
public:
    RecordDraft(const Rules& rules, Notation notation);

    /// The line of the text that the next parts come from.
    void set_line(std::uint64_t number) { line_ = number; }

    void add_tag(const Tag& tag);
    /// One of Sanmill's options.
    void add_option(const Tag& option);
    void set_start(const RecordLine& line);
    /// Whether the position is the next of a history that Malom has written; if so it is played.
    [[nodiscard]] bool continue_history(const RecordLine& line);
    void add_move(const Token& move, std::string_view number);
    void add_note(const Token& note);
    void set_result(const std::string& result);
    void fail(const InputError& error, std::uint64_t line);

    [[nodiscard]] bool has_failed() const;
    [[nodiscard]] bool is_over() const;

    /// Adds to `warnings` what a reader of the result should know.
    [[nodiscard]] ReadGame finish(std::vector<std::string>& warnings) &&;

private:
    struct Reading {
        RecordBuilder builder;
        std::optional<InputError> fault{};
        std::size_t listed = 0;  ///< How many moves of the list it has taken.
    };

    template <class Step>
    void attempt(Reading& reading, Step step) const;
    void attempt_move(Reading& reading, const Token& move, std::string_view number) const;
    [[nodiscard]] Reading& best_reading(std::vector<std::string>& warnings);

    const Rules* rules_;
    Notation notation_;
    std::vector<Reading> readings_;
    std::vector<Tag> options_;
    std::optional<Situation> announced_;  ///< Where a `position` command leads.
    std::uint64_t announced_line_ = 0;
    std::uint64_t line_ = 0;
    std::size_t listed_ = 0;
    bool is_history_ = false;
    bool has_only_numbers_ = true;  ///< No tag, no move number and no named point.
};

}  // namespace moulin
