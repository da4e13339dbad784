#include "api/json/error_json.hpp"

#include <filesystem>
#include <string_view>

#include "game/text.hpp"

namespace moulin::api {
namespace {

std::string_view fault_key(Fault fault) {
    switch (fault) {
        case Fault::no_database: return "no_database";
        case Fault::not_solved: return "not_solved";
        case Fault::damaged: return "damaged";
        case Fault::wrong_rules: return "wrong_rules";
        case Fault::newer_format: return "newer_format";
        case Fault::no_distances: return "no_distances";
        case Fault::io: return "io";
        case Fault::busy: return "busy";
    }
    return "io";
}

}  // namespace

Json error_object(const std::exception& error, const Explainer& explainer) {
    Json object;
    if (const auto* fault = dynamic_cast<const DatabaseError*>(&error)) {
        const Explanation explanation = explainer(*fault);
        object["error"] = printable(explanation.text);
        object["fault"] = fault_key(fault->fault());
        if (!explanation.command.empty()) object["command"] = printable(explanation.command);
        return object;
    }
    // The text of such an error holds the paths that it concerns.
    const auto* on_disk = dynamic_cast<const std::filesystem::filesystem_error*>(&error);
    object["error"] = printable(on_disk != nullptr ? on_disk->code().message() : error.what());
    const auto* mistake = dynamic_cast<const InputError*>(&error);
    if (mistake != nullptr && !mistake->code().empty()) {
        object["code"] = mistake->code();
        Json& arguments = object["arguments"] = Json::object();
        for (const auto& [name, value] : mistake->arguments()) arguments[name] = printable(value);
    }
    return object;
}

int status_of(const std::exception& error) {
    if (dynamic_cast<const InputError*>(&error) != nullptr) return 400;
    const auto* cause = dynamic_cast<const DatabaseError*>(&error);
    if (cause == nullptr) return 500;
    const Fault fault = cause->fault();
    const bool lacking =
        fault == Fault::no_database || fault == Fault::not_solved || fault == Fault::no_distances;
    return lacking ? 404 : 500;
}

}  // namespace moulin::api
