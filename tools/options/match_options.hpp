#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "play/match.hpp"
#include "tools/matches/entrant.hpp"
#include "tools/options/command_line.hpp"

namespace moulin::tools {

/// The options that `play` and `tournament` share. The accessors throw InputError.
class MatchOptions {
public:
    /// `default_move_time` is as it would be typed.
    void declare(Command& command, const std::string& default_move_time);

    [[nodiscard]] bool start_given() const { return position_ || first_; }
    [[nodiscard]] Position start(const Rules& rules) const;
    [[nodiscard]] std::optional<Duration> move_time() const;
    [[nodiscard]] Duration engine_time() const;
    [[nodiscard]] std::optional<std::uint64_t> seed() const { return seed_; }
    [[nodiscard]] const std::optional<std::string>& engine_log() const { return engine_log_; }

    /// Throws InputError if an option is given that concerns none of these players.
    void refuse_idle_options(const std::vector<Entrant>& entrants) const;

private:
    std::optional<std::string> position_;
    std::optional<std::string> first_;
    std::string default_move_time_;
    std::optional<std::string> move_time_;
    std::string engine_time_ = "1";
    std::optional<std::string> engine_log_;
    std::optional<std::uint64_t> seed_;
};

/// The record of a game that is about to begin, with the event and today's date.
[[nodiscard]] Record new_record(const std::string& event, const Position& start);

}  // namespace moulin::tools
