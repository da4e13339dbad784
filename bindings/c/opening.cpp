// The calls of the C API that open a database, in a folder or through callbacks.

#include <filesystem>
#include <memory>
#include <string>
#include <utility>

#include "bindings/c/calls.hpp"
#include "bindings/c/utf8_path.hpp"
#include "db/storage/storage.hpp"
#include "game/rules_json.hpp"

using namespace moulin;
using namespace moulin::bindings;

namespace {

class CallbackFile final : public ReadableFile {
public:
    CallbackFile(const moulin_source& source, const std::filesystem::path& location,
                 std::string name)
        : source_(source), name_(std::move(name)), path_(location / name_) {}

    [[nodiscard]] const std::filesystem::path& path() const override { return path_; }

    [[nodiscard]] std::uint64_t size() const override {
        const std::int64_t bytes = source_.size(source_.context, name_.c_str());
        if (bytes < 0) fail("the size callback returned " + std::to_string(bytes));
        return static_cast<std::uint64_t>(bytes);
    }

    void read(std::uint64_t offset, std::span<std::uint8_t> bytes) const override {
        while (!bytes.empty()) {
            const std::int64_t count =
                source_.read(source_.context, name_.c_str(), offset, bytes.data(), bytes.size());
            if (count == 0) throw damage(path_, "the file is cut short");
            if (count < 0 || std::cmp_greater(count, bytes.size())) {
                fail("the read callback returned " + std::to_string(count) + " when asked for " +
                     std::to_string(bytes.size()) + " bytes at " + std::to_string(offset));
            }
            bytes = bytes.subspan(static_cast<std::size_t>(count));
            offset += static_cast<std::uint64_t>(count);
        }
    }

private:
    [[noreturn]] void fail(const std::string& problem) const {
        throw DatabaseError(Fault::io, path_, "cannot read: " + problem);
    }

    moulin_source source_;
    std::string name_;
    std::filesystem::path path_;
};

class CallbackStorage final : public Storage {
public:
    CallbackStorage(const moulin_source& source, std::shared_ptr<void> context)
        : source_(source),
          context_(std::move(context)),
          location_(utf8_path(source.name != nullptr ? source.name : "source")) {}

    [[nodiscard]] const std::filesystem::path& location() const override { return location_; }

    [[nodiscard]] bool contains(const std::string& file) const override {
        return source_.size(source_.context, file.c_str()) != MOULIN_SOURCE_ABSENT;
    }

    [[nodiscard]] std::unique_ptr<ReadableFile> open(const std::string& file) const override {
        return std::make_unique<CallbackFile>(source_, location_, file);
    }

private:
    moulin_source source_;
    std::shared_ptr<void> context_;
    std::filesystem::path location_;
};

/// `Place` is a folder or a storage.
template <class Place>
moulin_database* new_database(const Place& place, std::size_t cache_bytes) {
    const Database opened(place, cache_bytes == 0 ? Database::default_cache_bytes : cache_bytes);
    return new moulin_database{opened, to_json(opened.rules())};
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
        // The context is owned before any other check, so that every failure releases it. Unlike a
        // unique_ptr, this also releases one that is NULL.
        const auto release = need(source, "source")->release;
        const std::shared_ptr<void> context(source->context, [release](void* owned) {
            if (release != nullptr) release(owned);
        });
        need(source->size, "the source's size callback");
        need(source->read, "the source's read callback");
        need(database, "database");
        *database = new_database(std::make_shared<CallbackStorage>(*source, context), cache_bytes);
    });
}

void moulin_close(moulin_database* database) {
    delete database;
}
