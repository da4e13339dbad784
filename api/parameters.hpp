#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/api.hpp"
#include "api/json/json.hpp"

namespace moulin::api {

/// What a request says, in its URL and in a JSON body alike. An empty or null parameter counts as
/// one that was not given. Every function throws InputError, which names the parameter.
class Parameters {
public:
    /// `json` is an object, or empty. Only the `allowed` names may occur, and each once.
    Parameters(const Query& query, std::string_view json,
               const std::vector<std::string_view>& allowed);

    [[nodiscard]] std::optional<std::string> text(const std::string& name,
                                                  std::string_view wanted = "a string") const;
    [[nodiscard]] std::optional<std::uint64_t> number(const std::string& name) const;
    /// A number of at most `most`, or `usual` if none is given.
    [[nodiscard]] std::size_t count(const std::string& name, std::size_t usual,
                                    std::size_t most) const;
    /// A number whose range a lower layer checks. One too large for an int becomes the largest.
    [[nodiscard]] std::optional<int> integer(const std::string& name) const;
    [[nodiscard]] bool flag(const std::string& name) const;
    /// These two can only come from JSON: an array of strings, and the object `game` or null.
    [[nodiscard]] std::optional<std::vector<std::string>> list(const std::string& name) const;
    [[nodiscard]] const Json* game() const;
    [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }

private:
    /// Null if it is not given. `wanted` names the type in the error.
    [[nodiscard]] const Json* find(const std::string& name, Json::value_t type,
                                   std::string_view wanted) const;

    std::map<std::string, Json> values_;  ///< Numbers and flags are text, as in a URL.
};

}  // namespace moulin::api
