#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

#include "db/database.hpp"
#include "records/record_reader.hpp"

namespace moulin::tools {

/// The database for recorded games, where no option chooses one. It need not have been solved.
struct StatedDatabase {
    Rules rules;
    std::filesystem::path folder;

    /// Throws DatabaseError; if there is no database, it names the command that makes one.
    [[nodiscard]] Database open(std::size_t cache_bytes = Database::default_cache_bytes) const;
};

/// That of the rules which the first game of a text states, or the default one if it states none.
/// If that is not solved, any other in the home folder that the game fits is taken, such as one
/// with distances to the end. Afterwards `text` begins again.
[[nodiscard]] StatedDatabase find_stated_database(ByteSource& text, Notation notation);

/// The fewest options that choose these rules, each after a space; none if the board is no
/// variant's.
[[nodiscard]] std::optional<std::string> shortest_options_for(const Rules& rules);

}  // namespace moulin::tools
