#include "uci/output.hpp"

#include <algorithm>
#include <ostream>
#include <string>

namespace ivory::uci {

void Output::line(std::string_view text) {
    std::string bytes{text};
    std::ranges::replace_if(
        bytes, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    bytes += '\n';
    const std::scoped_lock lock{mutex_};
    stream_ << bytes << std::flush;
}

void Output::info_string(std::string_view text) { line("info string " + std::string{text}); }

bool Output::has_failed() const {
    const std::scoped_lock lock{mutex_};
    return stream_.fail();
}

}  // namespace ivory::uci
