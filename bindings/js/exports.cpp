// The API over databases whose bytes come from JavaScript. src/glue.d.ts describes the exports.

#include <emscripten/bind.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "api/api.hpp"
#include "db/storage/storage.hpp"
#include "game/text.hpp"

namespace moulin::js {
namespace {

using emscripten::val;

/// Abandons an answer for which the host must first fetch bytes. A browser cannot wait for the
/// network inside a call, so the host asks again later; decoded blocks stay in the cache meanwhile.
/// It is no std::exception, so that it passes every handler of errors.
struct BytesPending {};

/// A database whose bytes come from JavaScript. Its numbers are doubles, which need no BigInt.
struct HostStorage final : Storage {
    std::filesystem::path folder;
    val reading;  ///< The `Reading` (src/reading.js) of the request that is being answered.

    explicit HostStorage(std::filesystem::path place) : folder(std::move(place)) {}

    [[nodiscard]] const std::filesystem::path& location() const override { return folder; }

    [[nodiscard]] bool contains(const std::string& file) const override {
        return !reading.call<val>("size", file).isNull();
    }

    [[nodiscard]] std::unique_ptr<ReadableFile> open(const std::string& file) const override {
        // This is at hand only once the file's length is known.
        if (bytes({file, 0, 0}).isUndefined()) throw BytesPending();
        if (!contains(file)) throw DatabaseError(Fault::io, folder / file, "no such file");
        return std::make_unique<HostFile>(*this, folder / file, reading.call<double>("size", file));
    }

    [[nodiscard]] bool wants_hints() const override { return true; }

    void prefetch(std::span<const ByteRange> ranges) const override {
        bool at_hand = true;
        for (const ByteRange& range : ranges) at_hand &= !bytes(range).isUndefined();
        if (!at_hand) throw BytesPending();
    }

private:
    struct HostFile final : ReadableFile {
        const HostStorage& storage;
        std::filesystem::path file;
        std::uint64_t length;

        HostFile(const HostStorage& owner, std::filesystem::path path, double size)
            : storage(owner), file(std::move(path)), length(static_cast<std::uint64_t>(size)) {}

        [[nodiscard]] const std::filesystem::path& path() const override { return file; }
        [[nodiscard]] std::uint64_t size() const override { return length; }

        void read(std::uint64_t offset, std::span<std::uint8_t> into) const override {
            if (offset + into.size() > length) throw damage(file, "the file is cut short");
            const val found = storage.bytes({file.filename(), offset, into.size()});
            if (found.isUndefined()) throw BytesPending();
            val(emscripten::typed_memory_view(into.size(), into.data())).call<void>("set", found);
        }
    };

    [[nodiscard]] val bytes(const ByteRange& range) const {
        return reading.call<val>("read", range.file, static_cast<double>(range.offset),
                                 static_cast<double>(range.size));
    }
};

class Answerer final : private api::Catalog {
public:
    /// A database is opened on its first use, and closed once a request comes without its source.
    api::Reply answer(const val& readings, const api::Request& request) {
        const std::vector<Entry> before = std::exchange(entries_, {});
        for (const val& reading : readings) {
            const val source = reading["source"];
            const auto known = std::ranges::find(before, source, &Entry::source);
            entries_.push_back(known == before.end() ? Entry{source} : *known);
            entries_.back().storage->reading = reading;
        }
        return api_.answer(request);
    }

private:
    struct Entry {
        val source;
        std::string name = source["name"].as<std::string>();
        std::shared_ptr<HostStorage> storage =
            std::make_shared<HostStorage>(source["location"].as<std::string>());
        std::optional<Database> database{};

        Database open() { return database ? *database : database.emplace(storage); }
    };

    std::vector<api::Offer> offers() override {
        std::vector<api::Offer> found;
        for (Entry& entry : entries_) {
            try {
                found.push_back({entry.name, entry.open()});
            } catch (const DatabaseError&) {
                continue;  // As the server does: asking for it by name tells what is wrong.
            }
        }
        return found;
    }

    Database pick(const std::optional<std::string>& name) override {
        if (entries_.empty()) throw DatabaseError(Fault::no_database, "moulin", "no database here");
        std::string names;
        for (Entry& entry : entries_) {
            if (!name || entry.name == *name) return entry.open();
            names += (names.empty() ? "" : ", ") + entry.name;
        }
        throw InputError("there is no database " + in_quotes(*name) + "; on offer are " + names);
    }

    /// Whoever reads it may have no shell, so there is no command.
    api::Explanation explain(const DatabaseError& error) const {
        const std::string text = error.what();
        if (error.fault() == Fault::newer_format) return {text + "; use a later reader", ""};
        if (error.fault() != Fault::damaged) return {text, ""};
        const std::string file = error.file().filename();
        for (const Entry& entry : entries_) {
            if (entry.storage->folder / file != error.file()) continue;
            entry.storage->reading["damaged"].call<val>("add", file);
        }
        return {text + "; replace it with a sound copy", ""};
    }

    std::vector<Entry> entries_;
    api::Api api_{*this, [this](const DatabaseError& error) { return explain(error); }};
};

/// It lives as long as the module's memory. JavaScript knows it by its address, since binding a
/// class would make the glue far larger.
std::uintptr_t create() {
    return reinterpret_cast<std::uintptr_t>(new Answerer());
}

val attempt(std::uintptr_t answerer, const val& readings, const std::string& route,
            const val& parameters, const std::string& body) {
    api::Query query;
    for (const val& pair : parameters) {
        query.emplace_back(pair[0].as<std::string>(), pair[1].as<std::string>());
    }
    try {
        const api::Reply reply =
            reinterpret_cast<Answerer*>(answerer)->answer(readings, {route, query, body});
        val answer = val::object();
        answer.set("status", reply.status);
        answer.set("reply", val::global("JSON").call<val>("parse", reply.json));
        return answer;
    } catch (const BytesPending&) {
        return val::undefined();
    }
}

EMSCRIPTEN_BINDINGS(moulin) {
    emscripten::function("create", &create);
    emscripten::function("attempt", &attempt);
}

}  // namespace
}  // namespace moulin::js
