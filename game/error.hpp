#pragma once

#include <stdexcept>

namespace moulin {

/// The base of every error that this library throws on purpose.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The caller's own mistake: a bad option, position, move, record or board.
class InputError : public Error {
public:
    using Error::Error;
};

}  // namespace moulin
