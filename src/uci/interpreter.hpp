#pragma once

#include <cstddef>
#include <functional>
#include <iosfwd>
#include <span>
#include <string_view>

#include "uci/engine.hpp"
#include "uci/serve.hpp"
#include "uci/words.hpp"

namespace ivory::uci {

/// Finds the command in each line and runs it. Its destructor stops all work; each `go` is still answered.
class Interpreter {
public:
    static constexpr std::size_t longest_line = std::size_t{1} << 20;

    Interpreter(const Service& service, std::ostream& stream);

    /// False after `quit`, or once the output has failed.
    bool execute(std::string_view line);
    void finish(const std::function<bool()>& is_abandoned) { engine_.finish(is_abandoned); }

private:
    void dispatch(std::string_view name, Words words);
    void refuse_long_line(std::string_view name);
    void list_commands();

    std::span<const ExtraCommand> extra_commands_;
    Engine engine_;
};

}  // namespace ivory::uci
