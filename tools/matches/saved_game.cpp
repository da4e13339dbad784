#include "tools/matches/saved_game.hpp"

#include <fstream>
#include <iterator>
#include <utility>

#include "db/error.hpp"
#include "tools/terminal/output_file.hpp"

namespace moulin::tools {

std::string bytes_in(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

SavedGame::SavedGame(std::filesystem::path path, std::string record)
    : path_(std::move(path)), record_(std::move(record)), bytes_(bytes_in(path_)) {}

void SavedGame::update(const std::string& record) {
    OutputFile file(path_, IfExists::replace);  // Its lock covers the comparison.
    const std::string found = bytes_in(path_);
    if (!found.empty() && found != bytes_) {
        throw DatabaseError(Fault::busy, path_,
                            "something else has changed it; type save and another file's name");
    }
    if (!found.empty() && record == record_) return;
    file.write(record);
    file.commit();
    record_ = bytes_ = record;
}

}  // namespace moulin::tools
