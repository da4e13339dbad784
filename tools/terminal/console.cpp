#include "tools/terminal/console.hpp"

#include <fmt/format.h>
#include <termios.h>
#include <unistd.h>

#include <cerrno>

#include "game/drawing.hpp"
#include "game/notation.hpp"
#include "game/words.hpp"
#include "tools/terminal/position_words.hpp"
#include "tools/terminal/standard_streams.hpp"

namespace moulin::tools {
namespace {

/// Such as "[0:27] ", always of one width, so that it can be drawn over.
std::string clock_face(const Clock& clock) {
    if (!clock.limit()) return "";
    const auto seconds = [](Duration time) {
        return std::chrono::ceil<std::chrono::seconds>(time).count();
    };
    const auto left = seconds(*clock.remaining());
    const std::size_t width = std::to_string(seconds(*clock.limit()) / 60).size();
    return fmt::format("[{:{}}:{:02}] ", left / 60, width, left % 60);
}

std::string counts(const Position& position, Color color) {
    const Side side = position.side(color);
    return fmt::format("{}: {} on the board{}.", name_of(color), side.stones.size(),
                       side.in_hand > 0 ? fmt::format(", {} in hand", side.in_hand) : "");
}

}  // namespace

Console::Console(std::FILE* output)
    : output_(output),
      interactive_(::isatty(STDIN_FILENO) == 1),
      can_redraw_(interactive_ && can_redraw(::fileno(output))),
      input_(STDIN_FILENO) {}

void Console::write(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), output_) < text.size() ||
        std::fflush(output_) != 0) {
        write_failure_ = {errno, std::generic_category()};
    }
}

void Console::say(std::string_view line) {
    write(fmt::format("{}\n", line));
}

void Console::show(const Rules& rules, const Setup& setup) {
    if (shown_ == setup) return;
    shown_ = setup;
    const Position position = setup.standing();
    say(fmt::format("\n{}\n{}  {}", draw(rules.board, position), counts(position, Color::white),
                    counts(position, Color::black)));
    const std::optional<int> limit = move_limit_in(rules, position);
    if (limit && !setup.pending && position.quiet_plies > 0) {
        say(fmt::format("Plies with no capture: {} of {}.", position.quiet_plies, *limit));
    }
    const auto ban = ban_notice(rules.board, position, position.to_move);
    if (ban && !setup.pending) say(*ban);
}

void Console::announce(const Game& game) {
    say(fmt::format("{} plays {}.", name_of(other(game.position().to_move)),
                    to_string(game.rules().board, game.moves().back())));
}

std::optional<std::string> Console::ask(std::string_view prompt, const Clock& clock) {
    std::string face = clock_face(clock);
    write(fmt::format("{}{} ", face, prompt));
    for (;;) {
        std::optional<std::string> line = input_.poll(clock);
        if (line) {
            if (!interactive_) say(printable(*line));
            return line;
        }
        if (can_redraw_ && face != clock_face(clock)) {
            face = clock_face(clock);
            // Saves and restores the cursor, which leaves what is being typed alone.
            write(fmt::format("\0337\r{}\0338", face));
        }
        if (input_.ended() || clock.expired()) break;
    }
    // A half-typed move must not reach the next prompt.
    if (interactive_) ::tcflush(STDIN_FILENO, TCIFLUSH);
    say("");
    return std::nullopt;
}

}  // namespace moulin::tools
