#include "analysis/data/zugzwangs.hpp"

#include <fmt/format.h>

namespace moulin {

std::vector<ZugzwangKind> find_zugzwangs(const Database& source, Sector sector,
                                         std::uint64_t listed,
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

    std::vector<ZugzwangKind> kinds{
        {"mutual", "Lost for whichever side moves", Outcome::loss, Outcome::win},
        {"costs_draw", "Having the move costs a draw", Outcome::loss, Outcome::draw},
        {"costs_win", "Having the move costs a win", Outcome::draw, Outcome::win}};
    std::vector<Position> passed;
    std::vector<Outcome> outcomes;
    const auto compare = [&] {
        const std::vector<Value> values = database.lookup(passed);
        for (std::size_t i = 0; i < passed.size(); ++i) {
            const auto kind = std::ranges::find_if(kinds, [&](const ZugzwangKind& each) {
                return each.by_moving == outcomes[i] && each.by_passing == -values[i].outcome;
            });
            if (kind == kinds.end()) continue;
            // With a mill for each side the game has ended twice over, whoever is to move.
            const std::optional<Ending> ending = ending_on_board(database.rules(), passed[i]);
            if ((ending && ending->cause == Cause::mill) || kind->count++ >= listed) continue;
            const Position position = with_other_to_move(passed[i]);
            take({kind->name, position, evaluate(database, position),
                  evaluate(database, passed[i])});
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
    return kinds;
}

}  // namespace moulin
