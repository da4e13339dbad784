#include "db/format/chains.hpp"

#include <algorithm>

namespace moulin {

int chain_length(const SectorGraph& graph, Sector sector,
                 const std::function<bool(Sector)>& is_derived) {
    int length = 0;
    for (std::set<Sector> reached{sector}; length <= max_chain_length; ++length) {
        std::erase_if(reached, [&](Sector each) { return !is_derived(each); });
        if (reached.empty()) break;
        reached = graph.successors_of(reached);
    }
    return length;
}

bool is_chained(const SectorGraph& graph, const std::set<Sector>& derived) {
    return std::ranges::any_of(graph.successors_of(derived),
                               [&](Sector next) { return derived.contains(next); });
}

DatabaseError overlong_chain(const std::filesystem::path& file) {
    return damage(file, "it is derived from too many sectors in a row that are derived too");
}

}  // namespace moulin
