#pragma once

#include <cstdio>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "tools/terminal/stop_signals.hpp"
#include "tools/terminal/timed_input.hpp"

namespace moulin::tools {

/// A person has left, by `quit` or by the end of the input.
struct Adjourned : Stopped {};

/// Obeys `hint`, `undo` or `save`, which `play` has and a tournament lacks. `pending` is what has
/// been typed of the turn. Returns whether the game has changed.
using CasualCommands = std::function<bool(std::string_view word, std::string_view argument,
                                          const std::optional<Move>& pending)>;

/// Prompts, boards and messages for a person, and the lines that they type.
class Console {
public:
    explicit Console(std::FILE* output);
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

    /// Whether someone types, as opposed to a script.
    [[nodiscard]] bool interactive() const { return interactive_; }

    /// Why a write failed, if one has. Nothing is thrown, so that a game still gets saved.
    [[nodiscard]] std::error_code write_failure() const { return write_failure_; }

    void say(std::string_view line);
    /// The board and the counts, unless they are what was shown last.
    void show(const Rules& rules, const Setup& setup);
    void forget_board() { shown_.reset(); }

    /// The next line typed, or "quit" if the input ends or the time runs out first. On a terminal
    /// the clock ticks in the prompt. Throws Stopped, or InputError for a line that is too long.
    [[nodiscard]] std::string ask(std::string_view prompt, const Clock& clock = Clock());
    /// Prompts until a whole turn has been typed; none if a casual command changes the game first.
    /// Throws a Concession, or Stopped.
    [[nodiscard]] std::optional<Move> ask_turn(std::string_view name, const Match& match,
                                               const CasualCommands& casual);

private:
    void write(std::string_view text);
    void redraw_clock();

    std::FILE* output_;
    bool interactive_;
    bool can_redraw_;
    Clock clock_;       ///< Of the last prompt,
    std::string face_;  ///< and as it is shown there.
    LineReader lines_;
    std::optional<Setup> shown_;
    std::error_code write_failure_;
};

}  // namespace moulin::tools
