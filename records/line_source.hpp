#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/text.hpp"
#include "records/record_line.hpp"

namespace moulin {

/// The lines of a file of games. Each game within a JSON value comes as one line of tags and moves.
class RecordLineSource {
public:
    RecordLineSource(ByteSource source, Notation notation);

    /// None at the end. After tags a brace begins a comment, and never JSON.
    /// Throws InputError if a limit is passed.
    [[nodiscard]] std::optional<RecordLine> next(bool after_tags,
                                                 std::vector<std::string>& warnings);

    /// Starts the count of one record's bytes anew.
    void begin_record() { bytes_ = 0; }
    /// Of the line last returned or refused; for JSON, of the line on which it begins.
    [[nodiscard]] std::uint64_t line_number() const { return line_number_; }
    [[nodiscard]] std::optional<std::string_view> unclosed() const { return scanner_.unclosed(); }

private:
    [[nodiscard]] std::optional<std::string> next_text();
    void read_json(const std::string& first_line, std::vector<std::string>& warnings);

    LineReader lines_;
    MoveScanner scanner_;
    std::optional<std::string> read_ahead_;
    std::deque<RecordLine> from_json_;
    std::uint64_t line_number_ = 0;
    std::size_t bytes_ = 0;
};

/// Throws InputError if a record has more than its limit of something.
void require_at_most(std::size_t count, std::size_t limit, std::string_view unit);

}  // namespace moulin
