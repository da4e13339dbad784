#pragma once

#include <exception>

#include "api/api.hpp"
#include "api/json/json.hpp"

namespace moulin::api {

/// `{"error": …}`, with `code` and `arguments` if a wrong request has them, or with `fault` and
/// perhaps `command` if the database is the cause.
[[nodiscard]] Json error_object(const std::exception& error, const Explainer& explainer);

/// 400 for a wrong request, 404 for what the database lacks, and otherwise 500.
[[nodiscard]] int status_of(const std::exception& error);

}  // namespace moulin::api
