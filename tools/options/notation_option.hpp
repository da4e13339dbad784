#pragma once

#include <optional>
#include <string>

#include "game/notation/move_text.hpp"
#include "tools/options/command_line.hpp"

namespace moulin::tools {

/// `--notation`, for the commands that read moves and positions.
class NotationOption {
public:
    void declare(Command& command) {
        command.option("--notation", "NAME", name_,
                       "The input's notation, if it cannot be told from the text");
        command.choices("--notation", notation_names());
    }

    [[nodiscard]] Notation value() const { return parse_notation(name_.value_or("")); }

private:
    std::optional<std::string> name_;
};

}  // namespace moulin::tools
