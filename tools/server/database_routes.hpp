#pragma once

#include <string>

#include "tools/server/call.hpp"

// The routes that describe the databases themselves.

namespace moulin::server {

[[nodiscard]] std::string list_databases(const Call& call);
[[nodiscard]] std::string list_statistics(const Call& call);

/// Why a database cannot answer. If there is none, it also says which command makes one.
[[nodiscard]] std::string fault_json(const DatabaseError& error, const Catalog& catalog);

}  // namespace moulin::server
