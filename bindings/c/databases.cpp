// The calls of the C API that need only a database.

#include <algorithm>
#include <string>
#include <vector>

#include "bindings/c/calls.hpp"
#include "bindings/c/conversions.hpp"
#include "game/notation.hpp"
#include "game/options/rule_table.hpp"
#include "game/text.hpp"

using namespace moulin;
using namespace moulin::bindings;

namespace {

void write_text(const std::string& text, char* room, std::size_t size) {
    if (text.size() >= size) {
        throw InputError("the text needs " + std::to_string(text.size() + 1) + " bytes");
    }
    std::copy_n(text.c_str(), text.size() + 1, need(room, "text"));
}

}  // namespace

const char* moulin_rules_json(const moulin_database* database) {
    return database == nullptr ? nullptr : database->rules_json.c_str();
}

moulin_status moulin_rule_text(const moulin_database* database, const char* key, char* text,
                               size_t size, moulin_error* error) {
    return guarded(error, [&] {
        const Rules& rules = database_of(database).rules();
        const Rule* rule = find_rule(need(key, "key"));
        if (rule == nullptr) {
            std::string keys;
            for (const Rule& each : rule_table()) keys += ' ' + std::string(each.key);
            throw InputError("there is no rule " + in_quotes(key) + "; the keys are" + keys);
        }
        write_text(rule->text(rules), text, size);
    });
}

moulin_status moulin_parse_state(const moulin_database* database, const char* text,
                                 moulin_state* state, moulin_error* error) {
    return guarded(error, [&] {
        const Database& source = database_of(database);
        const Position position = parse_position(source.rules(), need(text, "text"));
        source.graph().check(position);
        *need(state, "state") = to_c(source.rules().board, position);
    });
}

moulin_status moulin_canonical_state(const moulin_database* database, const moulin_state* state,
                                     moulin_state* canonical, moulin_error* error) {
    return guarded(error, [&] {
        const Database& source = database_of(database);
        const Position position = from_c(source.rules(), *need(state, "state"));
        source.graph().check(position);
        *need(canonical, "canonical") =
            to_c(source.rules().board, database->symmetries.canonical(position));
    });
}

moulin_status moulin_state_text(const moulin_database* database, const moulin_state* state,
                                char* text, size_t size, moulin_error* error) {
    return guarded(error, [&] {
        const Database& source = database_of(database);
        const Position position = from_c(source.rules(), *need(state, "state"));
        source.graph().check(position);
        write_text(to_string(source.rules().board, position), text, size);
    });
}

moulin_status moulin_turn_text(const moulin_database* database, const moulin_turn* turn, char* text,
                               size_t size, moulin_error* error) {
    return guarded(error, [&] {
        const Rules& rules = database_of(database).rules();
        write_text(to_string(rules.board, from_c(rules, *need(turn, "turn"))), text, size);
    });
}

moulin_status moulin_probe_states(const moulin_database* database, const moulin_state* states,
                                  size_t count, moulin_value* values, moulin_error* error) {
    return guarded(error, [&] {
        const Database& source = database_of(database);
        const auto room = need(values, count, "values");
        std::vector<Position> asked;
        asked.reserve(count);
        for (const moulin_state& state : need(states, count, "states")) {
            asked.push_back(from_c(source.rules(), state));
        }
        write_list(evaluate(source, asked), room);
    });
}
