#include "api/api.hpp"

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "game/variants.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/databases.hpp"

namespace moulin::api {
namespace {

/// Offers Three Men's Morris, has a game with house rules, and fails as any other name asks.
class TestCatalog : public Catalog {
public:
    std::vector<Offer> offers() override { return {{"mine", pick(std::nullopt)}}; }

    Database pick(const std::optional<std::string>& name) override {
        if (!name) return test::solved(variant_rules("three"));
        if (name == "house") {
            Rules rules = variant_rules("five");
            rules.captures = Captures::each_mill;
            rules.shuttle = Shuttle::banned;
            return test::solved(rules);
        }
        if (name == "absent") throw DatabaseError(Fault::no_database, "there", "nothing");
        if (name == "damaged") throw DatabaseError(Fault::damaged, "there", "torn");
        if (name == "coded") throw InputError("odd \xff", "odd_byte", {{"byte", "x"}});
        throw std::logic_error("unforeseen");
    }
};

Explanation explain_briefly(const DatabaseError& error) {
    return {"sorry", error.fault() == Fault::damaged ? "mend" : ""};
}

TEST_CASE("the API answers over any catalog, with no server", "[api]") {
    TestCatalog catalog;
    const Api api(catalog, explain_briefly);
    CHECK_THAT(api.answer({"/api/databases", {}, ""}).json, ContainsSubstring(R"("name":"mine")"));
    // The first side wins in 9 plies by b2.
    const Reply by_query = api.answer({"/api/position", {{"moves", "b2"}}, ""});
    CHECK(by_query.status == 200);
    CHECK_THAT(by_query.json, ContainsSubstring(R"(b 2 3 0","value":"loss")"));
    CHECK(api.answer({"/api/position", {}, R"({"moves": "b2"})"}).json == by_query.json);
    CHECK(api.answer({"/api/nothing", {}, ""}).status == 404);
}

TEST_CASE("a reply tells of a second victim, and of a banned move", "[api]") {
    const auto [position, moves, part] = GENERATE(table<std::string, std::string, std::string>({
        // White's a5 closes the fifth rank and the first file.
        {".WW/B.B/WB../..B/W.. w 1 1", "a5", R"("captures_owed":2)"},
        {".WW/B.B/WB../..B/W.. w 1 1", "a5xb3", R"("removable":["b4","d4","d2"])"},
        {".WW/B.B/WB../..B/W.. w 1 1", "a5xb4xd4", R"("victims":["b4","d4"])"},
        // White's c5-c4 goes from one mill into another.
        {"WWW/W.W/...B/B.B/B.B w 0 0", "c5-c4xe3", R"("banned":null)"},
        {"WWW/W.W/...B/B.B/B.B w 0 0", "c5-c4xe3 a1-c1",
         R"("banned":{"side":"white","move":"c4-c5")"},
    }));
    TestCatalog catalog;
    const Query query{{"db", "house"}, {"position", position}, {"moves", moves}};
    const Reply reply = Api(catalog, explain_briefly).answer({"/api/game", query, ""});
    CHECK_THAT(reply.json, ContainsSubstring(part));
}

TEST_CASE("every error is a reply, in the words that the caller hands in", "[api]") {
    const auto [name, status, ending] = GENERATE(table<std::string, int, std::string>({
        {"absent", 404, R"({"error":"sorry","fault":"no_database"})"},
        {"damaged", 500, R"({"error":"sorry","fault":"damaged","command":"mend"})"},
        {"coded", 400, R"(","code":"odd_byte","arguments":{"byte":"x"}})"},
        {"other", 500, R"({"error":"unforeseen"})"},
    }));
    TestCatalog catalog;
    const Reply reply = Api(catalog, explain_briefly).answer({"/api/stats", {{"db", name}}, ""});
    CAPTURE(reply.json);
    CHECK(reply.status == status);
    CHECK(reply.json.ends_with(ending));
}

}  // namespace
}  // namespace moulin::api
