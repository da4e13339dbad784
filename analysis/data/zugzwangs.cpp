#include "analysis/data/zugzwangs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace moulin {

std::string_view to_string(Zugzwang::Kind kind) {
    constexpr std::array<std::string_view, 3> names{"mutual", "costs_draw", "costs_win"};
    return names.at(static_cast<std::size_t>(kind));
}

ZugzwangCounts find_zugzwangs(const Database& source, Sector sector, std::uint64_t listed,
                              const std::function<void(const Zugzwang&)>& take,
                              std::uint64_t memory) {
    require_sector(source, sector);
    if (!source.graph().contains(mirror(sector))) {
        throw InputError(fmt::format(
            "with the stones of the sector {} it is never the other side's turn, so it has no "
            "zugzwang; name a sector such as 3-3",
            to_string(sector)));
    }
    // The other side's positions lie all over their sector. So that is held whole, or else many of
    // them are looked up at once. A derived sector is held whole too.
    constexpr std::uint64_t bytes_a_lookup = 128;
    const std::uint64_t batch_bytes = std::min(memory, bytes_a_lookup << 20);
    std::vector whole{mirror(sector)};
    if (source.search_depth(sector) > 0) whole.push_back(sector);
    const bool derived = source.search_depth(whole.back()) > 0;
    const auto held = source.with_sectors_in_memory(whole, derived ? memory : batch_bytes);
    const Database& database = held ? *held : source;
    const std::uint64_t batch = held ? 1 : batch_bytes / bytes_a_lookup;

    ZugzwangCounts counts;
    std::vector<Position> passed;
    std::vector<Outcome> outcomes;
    const auto compare = [&] {
        const std::vector<Value> values = database.lookup(passed);
        for (std::size_t i = 0; i < passed.size(); ++i) {
            const Outcome by_passing = -values[i].outcome;
            if (outcomes[i] >= by_passing) continue;
            // With a mill for each side the game has ended twice over, whoever is to move.
            const std::optional<Ending> ending = ending_on_board(database.rules(), passed[i]);
            if (ending && ending->cause == Cause::mill) continue;
            using enum Zugzwang::Kind;
            const Zugzwang::Kind kind = outcomes[i] == Outcome::draw
                                            ? costs_win
                                            : (by_passing == Outcome::win ? mutual : costs_draw);
            if (counts.by_kind[static_cast<std::size_t>(kind)]++ >= listed) continue;
            const Position position = with_other_to_move(passed[i]);
            take({kind, position, evaluate(database, position), evaluate(database, passed[i])});
        }
        passed.clear();
        outcomes.clear();
    };
    database.for_each_class(sector, [&](auto positions, auto values) {
        for (std::size_t i = 0; i < positions.size(); ++i) {
            if (values[i].outcome == Outcome::win) continue;
            passed.push_back(with_other_to_move(positions[i]));
            outcomes.push_back(values[i].outcome);
        }
        if (passed.size() >= batch) compare();
    });
    compare();
    return counts;
}

}  // namespace moulin
