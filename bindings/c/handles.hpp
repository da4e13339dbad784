#pragma once

#include <moulin/moulin.h>

#include <optional>
#include <string>

#include "db/database.hpp"
#include "game/situation.hpp"
#include "play/players.hpp"

struct moulin_database {
    moulin::Database database;
    std::string rules_json;
};

struct moulin_game {
    moulin::Database database;
    moulin::Situation situation;
    std::optional<moulin::Move> first_pending;  ///< Part of the start, so never taken back.
    moulin::SearchLimits search{};
};
