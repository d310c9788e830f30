// The binary protocol: after a greeting, a count and that many records go out, and as many scores come back.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <memory>

#include "platform/child_process.hpp"
#include "platform/error.hpp"
#include "train/data/teacher.hpp"

namespace ivory::train {
namespace {

constexpr std::string_view greeting = "IVORYB1\n";
constexpr std::size_t max_request = 16'384;

template <typename Element>
std::vector<Element> receive(ChildProcess& program, std::size_t count, std::chrono::milliseconds timeout) {
    std::vector<Element> elements(count);
    if (program.read_exactly(std::as_writable_bytes(std::span{elements}), timeout)) return elements;
    throw Error(program.output_has_ended() ? "the teacher has quit" : "the teacher does not answer");
}

/// Scores have no frame, so a stray byte shifts them all, and shows only as a byte too many at the end.
void check_silence(ChildProcess& program, std::chrono::milliseconds patience) {
    std::byte stray{};
    if (program.read_exactly({&stray, 1}, patience))
        throw Error("the teacher has sent more than its scores: it must print messages to standard error");
}

void request_scores(ChildProcess& program, std::span<Record> records) {
    check_silence(program, {});
    const auto count = static_cast<std::uint32_t>(records.size());
    program.write(std::as_bytes(std::span{&count, 1}));
    program.write(std::as_bytes(records));
    const auto scores = receive<std::int16_t>(program, count, std::chrono::minutes{10});
    for (std::size_t place = 0; place < count; ++place)
        records[place].score =
            std::clamp<std::int16_t>(scores[place], -Record::largest_score, Record::largest_score);
}

}  // namespace

Teacher make_program_teacher(const std::string& program) {
    const auto child = std::make_shared<ChildProcess>(std::vector{program});
    child->write(greeting);
    if (!std::ranges::equal(receive<char>(*child, greeting.size(), std::chrono::minutes{1}), greeting)) {
        throw Error(
            fmt::format("{} does not speak the binary protocol; name a UCI engine with --teacher", program));
    }
    return [child](std::span<Record> records) {
        const auto start = std::chrono::steady_clock::now();
        for (std::size_t first = 0; first < records.size(); first += max_request)
            request_scores(*child, records.subspan(first, std::min(max_request, records.size() - first)));
        // A slow teacher may still be at work on its true last score.
        const auto time_per_score =
            (std::chrono::steady_clock::now() - start) / std::max<std::ptrdiff_t>(std::ssize(records), 1);
        check_silence(*child, std::chrono::ceil<std::chrono::milliseconds>(4 * time_per_score) +
                                  std::chrono::milliseconds{10});
    };
}

}  // namespace ivory::train
