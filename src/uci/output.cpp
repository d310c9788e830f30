#include "uci/output.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <ctime>
#include <ostream>
#include <string>
#include <system_error>

#include "platform/error.hpp"

namespace ivory::uci {
namespace {

/// In UTC, to the millisecond.
std::string timestamp() {
    using namespace std::chrono;
    const auto since_epoch = duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
    const auto whole_seconds = static_cast<std::time_t>(since_epoch / 1000);
    return fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(whole_seconds), since_epoch % 1000);
}

}  // namespace

void Output::line(std::string_view text) {
    std::string bytes{text};
    std::ranges::replace_if(
        bytes, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    const std::scoped_lock lock{mutex_};
    stream_ << bytes + '\n' << std::flush;
    log("<<", bytes);
}

void Output::info_string(std::string_view text) { line("info string " + std::string{text}); }

bool Output::has_failed() const {
    const std::scoped_lock lock{mutex_};
    return stream_.fail();
}

void Output::log_to(const std::filesystem::path& file) {
    const std::scoped_lock lock{mutex_};
    if (file == log_file_) return;
    std::ofstream opened;
    if (!file.empty()) opened.open(file, std::ios::app);
    if (!file.empty() && !opened) {
        throw Error(fmt::format("cannot open the log file {}: {}", file.string(),
                                std::generic_category().message(errno)));
    }
    log_ = std::move(opened);
    log_file_ = file;
}

void Output::log_input(std::string_view text) {
    const std::scoped_lock lock{mutex_};
    log(">>", text);
}

void Output::log(std::string_view direction, std::string_view text) {
    if (log_file_.empty()) return;
    if (log_ << fmt::format("{} {} {}\n", timestamp(), direction, text) << std::flush) return;
    log_ = {};
    log_file_.clear();
    stream_ << "info string cannot write the log file, so it is closed\n" << std::flush;
}

}  // namespace ivory::uci
