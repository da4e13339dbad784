#pragma once

#include <moulin/moulin.h>

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "analysis/symmetries.hpp"

// The boundary of the C API: its handles, the checks of its pointers, and its reports of failures.

struct moulin_database {
    moulin::Database database;
    std::string rules_json;
    moulin::Symmetries symmetries{database.rules().board};
};

struct moulin_game {
    moulin::Database database;
    moulin::Situation situation;
    std::optional<moulin::Move> first_pending;  ///< Part of the start, so never taken back.
    moulin::RatingOptions search{};
};

namespace moulin::bindings {

moulin_status report(moulin_error* error, moulin_status status, std::string_view message) noexcept;
/// Describes the exception that is being handled.
moulin_status report_exception(moulin_error* error) noexcept;

/// The body of every call that can fail: no exception gets past it.
template <class Body>
moulin_status guarded(moulin_error* error, const Body& body) noexcept {
    try {
        body();
        return report(error, MOULIN_OK, "");
    } catch (...) {
        return report_exception(error);
    }
}

template <class T>
T* need(T* pointer, const char* name) {
    if (pointer == nullptr) throw InputError(std::string(name) + " is NULL");
    return pointer;
}

template <class T>
std::span<T> need(T* first, std::size_t count, const char* name) {
    return {count == 0 ? first : need(first, name), count};
}

inline const Database& database_of(const moulin_database* handle) {
    return need(handle, "database")->database;
}

}  // namespace moulin::bindings
