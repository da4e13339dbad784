#pragma once

#include "api/api.hpp"

namespace moulin::tools {

/// Words a database's faults for the server's clients, who must not learn its paths. A remedy that
/// cannot do without a path goes to standard error instead, once. Safe for many threads.
[[nodiscard]] api::Explainer public_explainer();

}  // namespace moulin::tools
