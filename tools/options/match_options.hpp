#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "play/match.hpp"
#include "tools/matches/entrant.hpp"
#include "tools/options/command_line.hpp"

namespace moulin::tools {

/// The options that `play` and `tournament` share. What is wrong with them is an InputError.
struct MatchOptions {
    std::optional<Duration> move_time{};  ///< Before `declare`, the command's default.
    bool move_time_given = false;
    Duration engine_time{1'000};
    std::optional<std::string> engine_log{};
    std::optional<std::string> first{};
    std::optional<std::string> position{};
    std::optional<std::uint64_t> seed{};

    void declare(Command& command);
    [[nodiscard]] bool start_given() const { return position || first; }
    [[nodiscard]] Position start(const Rules& rules) const;
    /// Refuses an option that concerns none of these players.
    void refuse_idle_options(const std::vector<Entrant>& entrants) const;
};

/// The record of a game that is about to begin, with the event and today's date.
[[nodiscard]] Record new_record(const std::string& event, const Position& start);

}  // namespace moulin::tools
