#pragma once

#include <string_view>

namespace moulin {

/// Throws InputError if the arrays and objects of this JSON text nest more than `limit` deep.
///
/// Call it before parsing a user's text: copying, comparing or printing a parsed value recurses,
/// and a deep one would overflow the stack. Errors of syntax are left to the caller's own parse.
void require_shallow_json(std::string_view text, int limit);

}  // namespace moulin
