#include "bindings/c/calls.hpp"

#include <algorithm>
#include <new>

#include "bindings/error_text.hpp"

namespace moulin::bindings {

moulin_status report(moulin_error* error, moulin_status status, std::string_view message) noexcept {
    if (error == nullptr) return status;
    std::size_t length = std::min(message.size(), sizeof error->message - 1);
    // A cut must not fall inside a UTF-8 character.
    while (length > 0 && length < message.size() && (message[length] & 0xC0) == 0x80) --length;
    *std::copy_n(message.begin(), length, error->message) = '\0';
    error->status = status;
    return status;
}

moulin_status report_exception(moulin_error* error) noexcept {
    try {
        throw;
    } catch (const DatabaseError& failure) {
        return report(error, static_cast<moulin_status>(failure.fault()), error_text(failure));
    } catch (const InputError& failure) {
        return report(error, MOULIN_BAD_INPUT, failure.what());
    } catch (const std::bad_alloc&) {
        return report(error, MOULIN_NO_MEMORY, "out of memory");
    } catch (const std::exception& failure) {
        return report(error, MOULIN_INTERNAL, failure.what());
    } catch (...) {
        return report(error, MOULIN_INTERNAL, "unknown exception");
    }
}

}  // namespace moulin::bindings

const char* moulin_version() {
    return MOULIN_VERSION;
}

const char* moulin_status_name(moulin_status status) {
    switch (status) {
        case MOULIN_OK: return "ok";
        case MOULIN_NO_DATABASE: return "no_database";
        case MOULIN_NOT_SOLVED: return "not_solved";
        case MOULIN_DAMAGED: return "damaged";
        case MOULIN_WRONG_RULES: return "wrong_rules";
        case MOULIN_NEWER_FORMAT: return "newer_format";
        case MOULIN_NO_DISTANCES: return "no_distances";
        case MOULIN_IO: return "io";
        case MOULIN_BUSY: return "busy";
        case MOULIN_BAD_INPUT: return "bad_input";
        case MOULIN_NO_MEMORY: return "no_memory";
        case MOULIN_INTERNAL: return "internal";
    }
    return "unknown";
}
