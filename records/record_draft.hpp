#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "records/dialects/dialects.hpp"
#include "records/record_builder.hpp"
#include "records/record_reader.hpp"

namespace moulin {

/// Whether a tag of this name gives the start position.
[[nodiscard]] bool is_start_tag(std::string_view name);

/// The game that is being read. It keeps the steps as they were written, for some questions are
/// answered only by playing them again: how a list fits the `position` command above it, and under
/// which variant an illegal game would be legal.
class RecordDraft {
public:
    RecordDraft(const Rules& rules, Notation notation, std::vector<InputError>& warnings);

    void add_tag(const Piece& tag);
    void add_option(const Tag& option) { options_.push_back(option); }
    /// A position or a `position` command.
    void set_start(const Piece& start);
    /// Whether the position is the next of a history that Malom has written; if so it is played.
    [[nodiscard]] bool continue_history(const Piece& position);
    void add(WrittenStep step);
    void set_result(const std::string& result, std::uint64_t line);
    /// Turns the moves so far, which were numbers of some other meaning, into a comment.
    void forget_moves();

    void fail(const InputError& error, std::uint64_t line);
    void warn(const InputError& warning, std::uint64_t line);

    [[nodiscard]] bool has_failed() const { return fault_ || builder_.fault(); }
    [[nodiscard]] RecordBuilder& builder() { return builder_; }

    [[nodiscard]] ReadGame finish() &&;

private:
    [[nodiscard]] RecordBuilder played(const Rules& rules) const;
    void choose_reading();
    [[nodiscard]] std::optional<InputError> as_lists_of_stones() const;
    [[nodiscard]] InputError with_fitting_variants(const InputError& fault) const;
    void explain_fault(ReadGame& game);

    const Rules* rules_;
    Notation notation_;
    std::vector<InputError>* warnings_;
    RecordBuilder builder_;  ///< Has played `steps_`.
    std::vector<WrittenStep> steps_;
    std::vector<Tag> tags_;
    std::vector<Tag> options_;
    std::string result_ = "*";
    bool has_two_results_ = false;
    std::optional<InputError> fault_;  ///< Of the text, and not of a step.
    bool is_history_ = false;

    /// A `position` command: where its start, its moves and the steps after it begin in `steps_`.
    struct Command {
        std::size_t start, moves, end;
        std::optional<Setup> reached;
        std::uint64_t line;
    };
    std::optional<Command> command_;
};

}  // namespace moulin
