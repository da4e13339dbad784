#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "api/api.hpp"
#include "api/json/json.hpp"

namespace moulin::api {

/// What a request says, in its URL and in a JSON body alike. An empty or null parameter counts as
/// one that was not given. Every function throws InputError, which names the parameter.
class Parameters {
public:
    static constexpr std::size_t max_json_values = 25'000;
    using List = std::vector<std::string>;
    using Pairs = std::vector<std::pair<std::string, std::string>>;

    /// `json` is an object, or empty. Only the `allowed` names may occur, and each once.
    Parameters(const Query& query, std::string_view json,
               const std::vector<std::string_view>& allowed);

    [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
    [[nodiscard]] std::optional<std::uint64_t> number(const std::string& name) const;
    /// A number of at most `most`, or `usual` if none is given.
    [[nodiscard]] std::size_t count(const std::string& name, std::size_t usual,
                                    std::size_t most) const;
    /// A number whose range a lower layer checks. One too large for an int becomes the largest.
    [[nodiscard]] std::optional<int> integer(const std::string& name) const;
    [[nodiscard]] bool flag(const std::string& name) const;
    /// These two can only come from JSON: an array of strings, and an object of strings.
    [[nodiscard]] std::optional<List> list(const std::string& name) const;
    [[nodiscard]] std::optional<Pairs> pairs(const std::string& name) const;
    /// `game` alone may hold lists and objects within its object. Null if it is not given.
    [[nodiscard]] const Json* game() const;
    [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }

private:
    using Tree = std::shared_ptr<const Json>;
    using Value = std::variant<std::string, List, Pairs, Tree>;

    template <class T>
    [[nodiscard]] std::optional<T> get(const std::string& name, std::string_view kind) const;

    std::map<std::string, Value> values_;
};

}  // namespace moulin::api
