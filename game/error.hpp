#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <utility>

namespace moulin {

/// The base of every error that this library throws on purpose.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The caller's own mistake: a bad option, position, move, record or board.
class InputError : public Error {
public:
    using Arguments = std::map<std::string, std::string>;

    using Error::Error;
    /// With a code and arguments, a program can word the error anew or offer a cure.
    InputError(const std::string& message, std::string code, Arguments arguments = {})
        : Error(message), code_(std::move(code)), arguments_(std::move(arguments)) {}

    /// Such as "wrong_turn"; empty if the error has only its text.
    [[nodiscard]] const std::string& code() const { return code_; }
    [[nodiscard]] const Arguments& arguments() const { return arguments_; }

    /// The same error with `place`, such as "line 3", before its text, and more arguments.
    [[nodiscard]] InputError at(const std::string& place, Arguments more = {}) const {
        more.insert(arguments_.begin(), arguments_.end());
        return {place + ": " + what(), code_, std::move(more)};
    }
    /// The same error with `advice` after its text, and more arguments.
    [[nodiscard]] InputError with(const std::string& advice, Arguments more) const {
        more.insert(arguments_.begin(), arguments_.end());
        return {what() + advice, code_, std::move(more)};
    }

private:
    std::string code_;
    Arguments arguments_;
};

}  // namespace moulin
