#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

// A structured binding such as `auto [from, to, victim] = move` must name every field, so a new
// field would break it. A structure that has grown lists the fields that it was released with in
// `released_fields`, and a binding then takes just those.

namespace moulin {

/// No empty tuple: asking for its size would ask `HasGrown` about it again, which Clang refuses.
template <class T>
inline constexpr std::nullptr_t released_fields = nullptr;

template <class T>
inline constexpr std::size_t released_field_count = std::tuple_size_v<decltype(released_fields<T>)>;

template <class T>
concept HasGrown = !std::is_null_pointer_v<decltype(released_fields<T>)>;

template <std::size_t index, class T>
requires HasGrown<std::remove_cvref_t<T>>
[[nodiscard]] constexpr auto&& get(T&& whole) {
    return std::forward<T>(whole).*std::get<index>(released_fields<std::remove_cvref_t<T>>);
}

}  // namespace moulin

// NOLINTBEGIN(cert-dcl58-cpp): the language asks for these two.
template <moulin::HasGrown T>
struct std::tuple_size<T> : std::integral_constant<std::size_t, moulin::released_field_count<T>> {};

template <std::size_t index, moulin::HasGrown T>
struct std::tuple_element<index, T>
    : std::remove_reference<decltype(moulin::get<index>(std::declval<T>()))> {};
// NOLINTEND(cert-dcl58-cpp)
