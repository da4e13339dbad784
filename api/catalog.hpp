#pragma once

#include <optional>
#include <string>
#include <vector>

#include "db/database.hpp"

namespace moulin::api {

struct Offer {
    std::string name;  ///< What the parameter `db` takes.
    Database database;
};

/// The databases on offer, wherever they are kept. A name in a request only ever picks one of
/// these: it is never made into a path or an address.
class Catalog {
public:
    Catalog() = default;
    Catalog(const Catalog&) = delete;
    Catalog& operator=(const Catalog&) = delete;
    virtual ~Catalog() = default;

    /// The databases that can be opened now, the default first.
    [[nodiscard]] virtual std::vector<Offer> offers() = 0;

    /// The database of that name, or the default. Throws InputError for a name that is not on
    /// offer, and DatabaseError if there is no database or it cannot be opened.
    [[nodiscard]] virtual Database pick(const std::optional<std::string>& name) = 0;
};

}  // namespace moulin::api
