#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string_view>
#include <vector>

#include "game/error.hpp"
#include "game/variants.hpp"

namespace moulin::fuzz {

/// Each target defines this. Whatever it throws is a finding.
void run(std::string_view input);

inline void require(bool holds) {
    if (!holds) std::abort();
}

/// A game with a ban, several captures in a turn and a handicap.
inline Rules house_rules() {
    Rules rules = variant_rules("morabaraba-gar");
    rules.captures = Captures::each_mill;
    rules.stones.black = 10;
    return rules;
}

/// That game and each built-in one, for a target to try its input under all of them.
inline const std::vector<Variant>& games() {
    static const std::vector<Variant> all = [] {
        std::vector<Variant> listed = variants();
        listed.push_back({{}, {}, house_rules()});
        return listed;
    }();
    return all;
}

/// Calls parse(), which may refuse its input; then check(result), which may not.
template <class Refusal = InputError, class Parse, class Check>
void if_accepted(Parse parse, Check check) {
    std::optional<decltype(parse())> result;
    try {
        result = parse();
    } catch (const Refusal&) {
        return;
    }
    check(*result);
}

}  // namespace moulin::fuzz

// NOLINTNEXTLINE(misc-definitions-in-headers): a target is one file.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    moulin::fuzz::run({reinterpret_cast<const char*>(data), size});
    return 0;
}
