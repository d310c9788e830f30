#include "console/script_reader.hpp"

#include "platform/error.hpp"

namespace ivory::console {

Input ScriptReader::read() {
    try {
        std::optional<std::string> line = lines_.next();
        if (!line) return {};
        return {Input::Kind::line, std::move(*line), lines_.line_number()};
    } catch (const Error& error) {
        return {Input::Kind::refusal, error.what(), lines_.line_number()};
    }
}

void ScriptReader::close() {
    closed_ = true;
    input_.wake();
}

ScriptReader::int_type ScriptReader::underflow() {
    while (!closed_) {
        if (!input_.wait()) continue;
        const std::size_t count = terminal::Input::read(bytes_);
        if (count == 0) break;
        setg(bytes_.data(), bytes_.data(), bytes_.data() + count);
        return traits_type::to_int_type(bytes_.front());
    }
    // At a terminal, a second read would wait for a second Ctrl-D.
    closed_ = true;
    return traits_type::eof();
}

}  // namespace ivory::console
