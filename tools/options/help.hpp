#pragma once

#include <string>
#include <vector>

/// The help texts as data. The manual page and the completions are made from them.
namespace moulin::tools {

struct OptionHelp {
    std::string name;   ///< Such as "--db"; empty for a positional argument.
    std::string label;  ///< What stands for the value, such as "DIR"; empty for a flag.
    std::string text;
    std::vector<std::string> choices;  ///< Empty if the value is free.
    bool required = false;
    bool repeats = false;
};

struct CommandHelp {
    std::string name;
    std::string summary;
    std::vector<OptionHelp> options;
};

}  // namespace moulin::tools
