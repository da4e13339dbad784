#include "db/search/chain_search.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "db/format/chains.hpp"

namespace moulin {
namespace {

/// A search of three plies meets a few hundred positions.
constexpr std::size_t max_table_entries = 1 << 14;

/// How good a move looks. The weights are about those with which searches of the standard game
/// read the fewest blocks; their results are the same with any.
int promise_of(const Rules& rules, const Position& position, const Move& move) {
    const Position next = after(position, move);
    const auto open_mills = [&](Side side, Side enemy) {
        return std::min(mill_threats(rules, side, enemy.stones).size(), 2);
    };
    const int stones = (move.captures.empty() ? 0 : 1) + open_mills(next.opponent, next.mover) -
                       2 * open_mills(next.mover, next.opponent);
    return 10 * stones + free_slides(rules.board, next.opponent.stones, next.occupied()) -
           free_slides(rules.board, next.mover.stones, next.occupied());
}

}  // namespace

bool ChainSearch::run_round(std::set<std::uint64_t>& wanted) {
    ++round_;
    fetched_.merge(std::exchange(wanted_, {}));
    if (bisect()) return true;
    wanted.insert(wanted_.begin(), wanted_.end());
    return false;
}

std::optional<Value> ChainSearch::bisect() {
    const auto& counts = reader_.open(sector_of(position_)).head().summary.counts;
    std::size_t least = 0;
    for (std::size_t end = counts.size(); end - least > 1;) {
        const std::size_t middle = (least + end + 1) / 2;
        const Answer answer = reaches(position_, score(counts[middle].value), 1, Effort::full);
        if (answer == Answer::open) return std::nullopt;
        (answer == Answer::yes ? least : end) = middle;
    }
    const Value value = reader_.manifest.as_read(counts[least].value);
    reader_.results.insert(position_, value);
    return value;
}

ChainSearch::Answer ChainSearch::reaches(const Position& position, Score target, int link,
                                         Effort effort) {
    const Sector sector = sector_of(position);
    const DatabaseReader::Place place = reader_.place_of(position);
    if (!place.sector->head().derived) {
        const std::optional<Value> value = read(place, effort);
        if (value) return score_of(*value) >= target ? Answer::yes : Answer::no;
        // A repack may have replaced the file.
        if (reader_.if_open(sector) == place.sector) return Answer::open;
        return reaches(position, target, link, effort);
    }

    const std::uint64_t key = place.index * sector_slots + slot_of(sector);
    if (const auto found = table_.find(key); found != table_.end()) {
        const Known& known = found->second;
        if (known.decide(target)) return target <= known.least ? Answer::yes : Answer::no;
        if (known.round == round_ && known.awaits == target) return Answer::open;
    }
    if (effort == Effort::at_hand) return Answer::open;
    if (link > max_chain_length) throw overlong_chain(place.sector->path());

    const Answer answer = some_move_reaches(position, target, link);
    if (table_.size() >= max_table_entries) table_.clear();
    Known& known = table_[key];
    if (answer == Answer::open) {
        known = {known, target, round_};
    } else {
        known.narrow(target, answer == Answer::yes);
    }
    return answer;
}

ChainSearch::Answer ChainSearch::some_move_reaches(const Position& position, Score target,
                                                   int link) {
    const std::vector<Move> moves = legal_moves(reader_.manifest.rules, position);
    std::vector<std::pair<int, const Move*>> best_first;
    best_first.reserve(moves.size());
    for (const Move& move : moves) {
        best_first.emplace_back(-promise_of(reader_.manifest.rules, position, move), &move);
    }
    std::ranges::sort(best_first);
    const auto test = [&](std::size_t i, Effort effort) {
        return move_reaches(position, *best_first[i].second, target, link, effort);
    };

    std::vector<bool> fails(moves.size());
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const Answer answer = test(i, Effort::at_hand);
        if (answer == Answer::yes) return answer;
        fails[i] = answer == Answer::no;
    }
    // Usually the first move reaches the target or none does. So the more moves have failed, the
    // more of the others one round follows at once.
    int failed = 0;
    int open = 0;
    for (std::size_t i = 0; i < moves.size() && open <= 3 * failed; ++i) {
        const Answer answer = fails[i] ? Answer::no : test(i, Effort::full);
        if (answer == Answer::yes) return answer;
        ++(answer == Answer::no ? failed : open);
    }
    return open > 0 ? Answer::open : Answer::no;
}

ChainSearch::Answer ChainSearch::move_reaches(const Position& position, const Move& move,
                                              Score target, int link, Effort effort) {
    const auto suffices = [&](Value successor) {
        return score(value_of_move(reader_.manifest.rules, position, move, successor)) >= target;
    };
    const Position next = after(position, move);
    if (const auto end = reader_.finished(next)) return suffices(*end) ? Answer::yes : Answer::no;
    // The move fails if the opponent has this value or a better one.
    const auto& counts = reader_.open(sector_of(next)).head().summary.counts;
    const auto refuting = std::ranges::partition_point(counts, suffices, &ValueCount::value);
    if (refuting == counts.begin()) return Answer::no;
    if (refuting == counts.end()) return Answer::yes;
    const Answer reply = reaches(next, score(refuting->value), link + 1, effort);
    if (reply == Answer::open) return reply;
    return reply == Answer::yes ? Answer::no : Answer::yes;
}

std::optional<Value> ChainSearch::read(DatabaseReader::Place place, Effort effort) {
    const bool at_once = round_ == 0;
    if (at_once || fetched_.contains(place.block_key())) {
        if (const Value* value = reader_.cached(place)) return *value;
        if (at_once && effort == Effort::at_hand) return std::nullopt;
        DatabaseReader::Cursor cursor;
        return reader_.read(place, cursor);
    }
    if (effort == Effort::full) wanted_.insert(place.block_key());
    return std::nullopt;
}

}  // namespace moulin
