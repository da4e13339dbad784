#pragma once

// The lookup library: perfect play from a database that `moulin solve` has made.
// It never prints or exits; what goes wrong is thrown as a moulin::Error.

#include "analysis/evaluation.hpp"
#include "analysis/rating.hpp"
#include "analysis/symmetries.hpp"
#include "db/database.hpp"
#include "db/location.hpp"
#include "game/drawing.hpp"
#include "game/fen.hpp"
#include "game/notation.hpp"
#include "game/rules_json.hpp"
#include "game/variants.hpp"
