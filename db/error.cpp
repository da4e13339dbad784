#include "db/error.hpp"

#include <system_error>
#include <utility>

#include "game/text.hpp"

namespace moulin {

DatabaseError::DatabaseError(Fault fault, std::filesystem::path file, const std::string& problem,
                             Remedy remedy)
    : Error(printable(file.string() + ": " + problem)),
      fault_(fault),
      file_(std::move(file)),
      remedy_(std::move(remedy)) {}

DatabaseError damage(const std::filesystem::path& file, const std::string& problem) {
    return {
        Fault::damaged, file, "damaged: " + problem, {Remedy::Action::repair, file.parent_path()}};
}

DatabaseError io_error(const std::filesystem::path& file, const std::string& action, int cause) {
    return {Fault::io, file, "cannot " + action + ": " + std::generic_category().message(cause)};
}

}  // namespace moulin
