#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

#include "db/storage/file.hpp"
#include "game/error.hpp"

namespace moulin {

/// Serialises plain values, and lists of them, as they lie in memory: all ranks run one version.
class MessageWriter {
public:
    template <class T>
    MessageWriter& put(const T& value) {
        return put_bytes(std::span(&value, 1));
    }
    template <class List>
    MessageWriter& put_list(const List& list) {
        return put(std::uint64_t{list.size()}).put_bytes(std::span(list));
    }
    [[nodiscard]] ByteView bytes() const { return bytes_; }

private:
    template <class T>
    MessageWriter& put_bytes(std::span<T> values) {
        static_assert(std::is_trivially_copyable_v<T>);
        const auto* first = reinterpret_cast<const std::uint8_t*>(values.data());
        bytes_.insert(bytes_.end(), first, first + values.size_bytes());
        return *this;
    }

    Bytes bytes_;
};

/// Reads a message in the order in which it was written. Each call throws Error if the message
/// does not hold what is asked for, so that ranks out of step cannot store wrong values.
class MessageReader {
public:
    explicit MessageReader(ByteView bytes) : rest_(bytes) {}

    template <class T>
    [[nodiscard]] T take() {
        T value{};
        fill(std::span(&value, 1));
        return value;
    }
    /// Adds a list to the end of a vector or string.
    template <class List>
    MessageReader& take_list(List& list) {
        const auto length = take<std::uint64_t>();
        require(length <= rest_.size() / sizeof(typename List::value_type));
        list.resize(list.size() + length);
        fill(std::span(list).last(length));
        return *this;
    }
    /// Overwrites a list, which must have the length of the one that was written.
    template <class T>
    void take_into(std::span<T> list) {
        require(take<std::uint64_t>() == list.size());
        fill(list);
    }

private:
    static void require(bool length_is_right) {
        if (!length_is_right) throw Error("a message from another rank has the wrong length");
    }

    template <class T>
    void fill(std::span<T> values) {
        if (values.empty()) return;
        require(values.size_bytes() <= rest_.size());
        std::memcpy(static_cast<void*>(values.data()), rest_.data(), values.size_bytes());
        rest_ = rest_.subspan(values.size_bytes());
    }

    ByteView rest_;
};

}  // namespace moulin
