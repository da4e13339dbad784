#include "db/search/chain_search.hpp"

#include <algorithm>

#include "db/format/chains.hpp"
#include "db/search/move_order.hpp"
#include "game/moves.hpp"

namespace moulin {
namespace {

/// A search of three plies meets a few hundred positions.
constexpr std::size_t max_table_entries = 1 << 14;

bool at_least(Value value, Value target) {
    return !better(target, value);
}

}  // namespace

Value value_of_move(const Manifest& manifest, const Position& position, const Move& move,
                    Value successor) {
    const Value value = value_of_move(manifest.rules, position, move, successor);
    return manifest.distances ? value : Value{value.outcome, 0};
}

std::optional<Value> ChainSearch::run(std::vector<StoredValues::Place>& wanted) {
    ++round_;
    for (const StoredValues::Place place : wanted_) fetched_.insert(place.block_key());
    wanted_.clear();

    const auto& counts = stored_->open(sector_of(position_)).reader.head().summary.counts;
    std::size_t least = 0;
    for (std::size_t end = counts.size(); end - least > 1;) {
        const std::size_t middle = (least + end + 1) / 2;
        const Answer answer = reaches(position_, as_read(counts[middle].value), 1, Effort::full);
        if (answer == Answer::open) {
            wanted.insert(wanted.end(), wanted_.begin(), wanted_.end());
            return std::nullopt;
        }
        (answer == Answer::yes ? least : end) = middle;
    }
    return as_read(counts[least].value);
}

ChainSearch::Answer ChainSearch::reaches(const Position& position, Value target, int link,
                                         Effort effort) {
    const Sector name = sector_of(position);
    const StoredValues::Open& sector = stored_->open(name);
    const std::uint64_t index = sector.reader.index().index(position);
    if (!sector.reader.head().derived) {
        const std::optional<Value> value = read({&sector, index}, effort);
        if (value) return at_least(*value, target) ? Answer::yes : Answer::no;
        // A repack may have replaced the file.
        if (&stored_->open(name) == &sector) return Answer::open;
        return reaches(position, target, link, effort);
    }

    const std::uint64_t key = index * sector_slots + slot_of(name);
    if (const auto found = table_.find(key); found != table_.end()) {
        const Bounds& known = found->second;
        if (known.reaches && at_least(*known.reaches, target)) return Answer::yes;
        if (known.misses && at_least(target, *known.misses)) return Answer::no;
        if (known.round == round_ && known.awaits == target) return Answer::open;
    }
    if (effort == Effort::at_hand) return Answer::open;
    if (link > max_chain_length) throw overlong_chain(sector.reader.path());

    const Answer answer = some_move_reaches(position, target, link);
    if (table_.size() >= max_table_entries) table_.clear();
    Bounds& known = table_[key];
    if (answer == Answer::yes) known.reaches = target;
    if (answer == Answer::no) known.misses = target;
    if (answer == Answer::open) known = {known.reaches, known.misses, target, round_};
    return answer;
}

ChainSearch::Answer ChainSearch::some_move_reaches(const Position& position, Value target,
                                                   int link) {
    const std::vector<Move> moves = promising_moves(manifest_->rules, position);
    std::vector<bool> fails(moves.size());
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const Answer answer = move_reaches(position, moves[i], target, link, Effort::at_hand);
        if (answer == Answer::yes) return answer;
        fails[i] = answer == Answer::no;
    }

    // Usually the first move reaches the target or none does. So the more moves have failed, the
    // more of the others one round follows at once.
    int failed = 0;
    int open = 0;
    for (std::size_t i = 0; i < moves.size() && open <= 3 * failed; ++i) {
        const Answer answer =
            fails[i] ? Answer::no : move_reaches(position, moves[i], target, link, Effort::full);
        if (answer == Answer::yes) return answer;
        ++(answer == Answer::no ? failed : open);
    }
    return open > 0 ? Answer::open : Answer::no;
}

ChainSearch::Answer ChainSearch::move_reaches(const Position& position, const Move& move,
                                              Value target, int link, Effort effort) {
    const auto suffices = [&](Value successor) {
        return at_least(value_of_move(*manifest_, position, move, successor), target);
    };
    const Position next = after(position, move);
    if (const auto ending = ending_on_board(manifest_->rules, next)) {
        return suffices({ending->outcome, 0}) ? Answer::yes : Answer::no;
    }
    // The move fails if the opponent has this value or a better one.
    const auto& counts = stored_->open(sector_of(next)).reader.head().summary.counts;
    const auto refuting = std::ranges::partition_point(counts, suffices, &ValueCount::value);
    if (refuting == counts.begin()) return Answer::no;
    if (refuting == counts.end()) return Answer::yes;
    const Answer reply = reaches(next, as_read(refuting->value), link + 1, effort);
    if (reply == Answer::open) return reply;
    return reply == Answer::yes ? Answer::no : Answer::yes;
}

std::optional<Value> ChainSearch::read(StoredValues::Place place, Effort effort) {
    const bool at_once = reading_ == Reading::at_once;
    if (at_once || fetched_.contains(place.block_key())) {
        if (const Value* value = stored_->cached(place)) return *value;
        if (at_once && effort == Effort::at_hand) return std::nullopt;
        StoredValues::Cursor cursor;
        return stored_->read(place, cursor);
    }
    if (effort == Effort::full) wanted_.push_back(place);
    return std::nullopt;
}

Value ChainSearch::as_read(Value value) const {
    return manifest_->distances ? value : Value{value.outcome, 0};
}

}  // namespace moulin
