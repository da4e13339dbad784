#include "game/options/rule_table.hpp"

#include "db/format/manifest.hpp"
#include "game/options/board_file.hpp"
#include "game/rules_json.hpp"
#include "tests/game/helpers.hpp"

namespace moulin::test {
namespace {

Rules with_another_value(const Rule& rule, Rules rules) {
    const RuleValue old = rule.get(rules);
    rule.set(rules, old == rule.least ? rule.least + 1 : rule.least);
    return rules;
}

TEST_CASE("each row of the table tells two games apart, everywhere", "[rules]") {
    Rules plain = nine();
    plain.move_limit.reset();
    for (const Rule& rule : rule_table()) {
        CAPTURE(rule.key);
        const Rules changed = with_another_value(rule, plain);
        CHECK(changed != plain);
        CHECK(differences(changed, plain).size() == 1);
        CHECK(fingerprint(changed) != fingerprint(plain));
        CHECK(parse_rules(to_json(changed)) == changed);
        CHECK(rule.read(rule.text(changed), "it") == rule.get(changed));
        CHECK((describe(changed) != describe(plain)) == rule.affects_play);
    }
}

TEST_CASE("a description states the move limit and each unusual rule", "[rules]") {
    CHECK(describe(nine()) == "9 stones a side, flying, a move limit of 100 plies");
    Rules twelve = variant_rules("twelve");
    twelve.move_limit.reset();
    twelve.full_board = FullBoard::loss;
    CHECK(describe(twelve) == "12 stones a side, flying, a full board loses, no move limit");
}

TEST_CASE("only an added rule or a larger board raises the format's version", "[rules]") {
    CHECK(format_version(nine()) == 1);
    for (const Rule& rule : rule_table()) {
        if (!rule.added) continue;
        CAPTURE(rule.key);
        const Rules changed = with_another_value(rule, nine());
        CHECK_THAT(to_json(nine()), !ContainsSubstring(std::string(rule.key)));
        CHECK_THAT(to_json(changed), ContainsSubstring(std::string(rule.key)));
        CHECK(format_version(changed) == 3);
        CHECK(format_version(with_another_value(rule, variant_rules("sesotho"))) == 4);
    }
}

TEST_CASE("a board file tells the rules that it states from its defaults", "[rules]") {
    const std::string start =
        R"({"points": "a1 b1 c1 d1 e1 f1", "lines": ["a1-b1-c1", "d1-e1-f1"], "stones": 3)";
    CHECK_FALSE(parse_board_file(start + "}").given.has("move_limit"));
    CHECK(parse_board_file(start + R"(, "move_limit": 100})").given.has("move_limit"));
}

}  // namespace
}  // namespace moulin::test
