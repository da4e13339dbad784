#include "api/json/zugzwangs_json.hpp"

#include "api/json/database_json.hpp"
#include "api/json/json_parts.hpp"

namespace moulin::api {

void write_zugzwangs_json(const Database& database, Sector sector, std::uint64_t listed,
                          const std::function<void(std::string_view)>& write,
                          std::uint64_t memory) {
    Json head = provenance(database.rules());
    head["sector"] = to_string(sector);
    head["distance_to"] = to_string(database.rules().metric);
    std::optional<std::string> opening = with_open_list(head, "positions");
    const auto add = [&](const Zugzwang& zugzwang) {
        Json object{{"kind", zugzwang.kind},
                    {"position", to_string(database.rules().board, zugzwang.position)}};
        add_value(object, zugzwang.to_move);
        add_value(object["other_to_move"], zugzwang.other_to_move);
        write(std::exchange(opening, std::nullopt).value_or(",") + object.dump());
    };
    Json counts;
    for (const ZugzwangKind& kind : find_zugzwangs(database, sector, listed, add, memory)) {
        counts[std::string(kind.name)] = kind.count;
    }
    write(opening.value_or("") + R"(],"counts":)" + counts.dump() + '}');
}

std::string zugzwangs_json(const Database& database, Sector sector, std::uint64_t listed,
                           std::uint64_t memory) {
    std::string text;
    const auto append = [&](std::string_view piece) { text += piece; };
    write_zugzwangs_json(database, sector, listed, append, memory);
    return text;
}

}  // namespace moulin::api
