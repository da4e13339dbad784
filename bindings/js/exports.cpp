// The functions that the WebAssembly module exports. src/module.js is their one caller.

#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/api.hpp"
#include "bindings/js/host_storage.hpp"
#include "game/text.hpp"

namespace moulin::js {
namespace {

/// The sources that the host has named for the next answer. Each is opened on its first use.
class HostCatalog final : public api::Catalog {
public:
    void add(int source, const char* name, const char* location) {
        entries_.push_back({source, name, location});
    }

    /// Closes the databases that were not named this time, and awaits the next names.
    void end_answer() {
        std::erase_if(opened_, [&](const auto& each) {
            return std::ranges::find(entries_, each.first, &Entry::source) == entries_.end();
        });
        entries_.clear();
    }

    [[nodiscard]] std::vector<api::Offer> offers() override {
        std::vector<api::Offer> found;
        for (const Entry& entry : entries_) {
            try {
                found.push_back({entry.name, open(entry)});
            } catch (const DatabaseError&) {
                continue;  // As the server does: asking for it by name tells what is wrong.
            }
        }
        return found;
    }

    [[nodiscard]] Database pick(const std::optional<std::string>& name) override {
        if (entries_.empty()) throw DatabaseError(Fault::no_database, "moulin", "no database here");
        std::string names;
        for (const Entry& entry : entries_) {
            if (!name || entry.name == *name) return open(entry);
            names += (names.empty() ? "" : ", ") + entry.name;
        }
        throw InputError("there is no database " + in_quotes(name.value_or("")) +
                         "; on offer are " + names);
    }

private:
    struct Entry {
        int source;
        std::string name;
        std::string location;
    };

    Database open(const Entry& entry) {
        if (const auto known = opened_.find(entry.source); known != opened_.end()) {
            return known->second;
        }
        const Database database(std::make_shared<HostStorage>(entry.source, entry.location));
        opened_.emplace(entry.source, database);
        return database;
    }

    std::vector<Entry> entries_;
    std::map<int, Database> opened_;
};

/// Whoever reads it may have no shell, so there is no command.
api::Explanation explain(const DatabaseError& error) {
    std::string text = error.what();
    if (error.fault() == Fault::damaged) {
        moulin_host_damaged(error.file().c_str());
        text += "; replace it with a sound copy";
    }
    if (error.fault() == Fault::newer_format) text += "; use a later reader";
    return {text, ""};
}

/// Takes `?NAME=VALUE&…` off a route, which needs it if its body is a text. Nothing is decoded.
api::Query take_query(std::string_view& route) {
    api::Query query;
    for (std::size_t at = 0; (at = route.find_last_of("?&")) != std::string_view::npos;) {
        const std::string_view pair = route.substr(at + 1);
        const std::size_t sign = pair.find('=');
        query.emplace_back(pair.substr(0, sign), pair.substr(sign + 1));
        route = route.substr(0, at);
    }
    return query;
}

}  // namespace

struct Reader {
    HostCatalog catalog;
    api::Api api{catalog, explain};
    api::Reply reply;
};

}  // namespace moulin::js

using moulin::js::Reader;

extern "C" {

/// It lives as long as the module's memory.
Reader* moulin_create() {
    return new Reader();
}

void moulin_offer(Reader* reader, int source, const char* name, const char* location) {
    reader->catalog.add(source, name, location);
}

/// The reply's status, or 0 if the host must first fetch the bytes that it was asked for.
int moulin_answer(Reader* reader, const char* route, const char* database, const char* notation,
                  const char* body, std::size_t body_size) {
    std::string_view path = route;
    moulin::api::Query query = moulin::js::take_query(path);
    if (*database != '\0') query.emplace_back("db", database);
    if (*notation != '\0') query.emplace_back("notation", notation);
    try {
        reader->reply = reader->api.answer({path, query, {body, body_size}});
    } catch (const moulin::js::BytesPending&) {
        reader->reply = {0, ""};
    }
    reader->catalog.end_answer();
    return reader->reply.status;
}

/// The JSON of the last answer.
const char* moulin_reply(const Reader* reader) {
    return reader->reply.json.c_str();
}

}  // extern "C"
