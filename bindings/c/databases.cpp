// The calls of the C API that need only a database.

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "bindings/c/callback_storage.hpp"
#include "bindings/c/calls.hpp"
#include "bindings/c/conversions.hpp"
#include "bindings/c/utf8_path.hpp"
#include "game/notation.hpp"
#include "game/options/rule_table.hpp"
#include "game/rules_json.hpp"
#include "game/text.hpp"

using namespace moulin;
using namespace moulin::bindings;

namespace {

/// `Place` is a folder or a storage.
template <class Place>
moulin_database* new_database(const Place& place, std::size_t cache_bytes) {
    const Database opened(place, cache_bytes == 0 ? Database::default_cache_bytes : cache_bytes);
    return new moulin_database{opened, to_json(opened.rules())};
}

void write_text(const std::string& text, char* room, std::size_t size) {
    if (text.size() >= size) {
        throw InputError("the text needs " + std::to_string(text.size() + 1) + " bytes");
    }
    std::copy_n(text.c_str(), text.size() + 1, need(room, "text"));
}

template <class CPosition>
void read_position(const Database& database, const char* text, CPosition& into) {
    const Position position = parse_position(database.rules(), need(text, "text"));
    database.graph().check(position);
    store(database.rules(), position, into);
}

template <class CPosition>
std::string position_text(const Database& database, const CPosition& given) {
    const Position position = from_c(database.rules(), given);
    database.graph().check(position);
    return to_string(database.rules().board, position);
}

template <class CMove>
std::string move_text(const Database& database, const CMove& move) {
    return to_string(database.rules().board, from_c(database.rules(), move));
}

template <class CPosition>
void probe_all(const Database& database, std::span<const CPosition> positions,
               moulin_value* values) {
    const auto room = need(values, positions.size(), "values");
    std::vector<Position> asked;
    asked.reserve(positions.size());
    for (const CPosition& position : positions) asked.push_back(from_c(database.rules(), position));
    store_list(database.rules(), evaluate(database, asked), room);
}

}  // namespace

moulin_status moulin_open(const char* folder, size_t cache_bytes, moulin_database** database,
                          moulin_error* error) {
    return guarded(error, [&] {
        *need(database, "database") = nullptr;
        *database = new_database(utf8_path(need(folder, "folder")), cache_bytes);
    });
}

moulin_status moulin_open_source(const moulin_source* source, size_t cache_bytes,
                                 moulin_database** database, moulin_error* error) {
    return guarded(error, [&] {
        if (database != nullptr) *database = nullptr;
        // The storage comes before the other checks, so that any failure releases the context.
        const auto storage = callback_storage(*need(source, "source"));
        moulin_database*& opened = *need(database, "database");
        opened = new_database(storage, cache_bytes);
    });
}

void moulin_close(moulin_database* database) {
    delete database;
}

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

moulin_status moulin_parse_position(const moulin_database* database, const char* text,
                                    moulin_position* position, moulin_error* error) {
    return guarded(
        error, [&] { read_position(database_of(database), text, *need(position, "position")); });
}

moulin_status moulin_parse_state(const moulin_database* database, const char* text,
                                 moulin_state* state, moulin_error* error) {
    return guarded(error,
                   [&] { read_position(database_of(database), text, *need(state, "state")); });
}

moulin_status moulin_position_text(const moulin_database* database, const moulin_position* position,
                                   char* text, size_t size, moulin_error* error) {
    return guarded(error, [&] {
        write_text(position_text(database_of(database), *need(position, "position")), text, size);
    });
}

moulin_status moulin_state_text(const moulin_database* database, const moulin_state* state,
                                char* text, size_t size, moulin_error* error) {
    return guarded(error, [&] {
        write_text(position_text(database_of(database), *need(state, "state")), text, size);
    });
}

moulin_status moulin_move_text(const moulin_database* database, const moulin_move* move, char* text,
                               size_t size, moulin_error* error) {
    return guarded(error, [&] {
        write_text(move_text(database_of(database), *need(move, "move")), text, size);
    });
}

moulin_status moulin_turn_text(const moulin_database* database, const moulin_turn* turn, char* text,
                               size_t size, moulin_error* error) {
    return guarded(error, [&] {
        write_text(move_text(database_of(database), *need(turn, "turn")), text, size);
    });
}

moulin_status moulin_probe(const moulin_database* database, const moulin_position* position,
                           moulin_value* value, moulin_error* error) {
    return guarded(error, [&] {
        const Database& source = database_of(database);
        const Position asked = from_c(source.rules(), *need(position, "position"));
        store(source.rules(), evaluate(source, asked), *need(value, "value"));
    });
}

moulin_status moulin_probe_batch(const moulin_database* database, const moulin_position* positions,
                                 size_t count, moulin_value* values, moulin_error* error) {
    return guarded(error, [&] {
        probe_all(database_of(database), need(positions, count, "positions"), values);
    });
}

moulin_status moulin_probe_states(const moulin_database* database, const moulin_state* states,
                                  size_t count, moulin_value* values, moulin_error* error) {
    return guarded(
        error, [&] { probe_all(database_of(database), need(states, count, "states"), values); });
}
