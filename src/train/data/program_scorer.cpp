// The binary protocol: after a greeting, a count and that many records go out, and as many scores come back.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <memory>

#include "platform/child_process.hpp"
#include "platform/error.hpp"
#include "train/data/labeller.hpp"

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

void request_scores(ChildProcess& program, std::span<Record> records) {
    const auto count = static_cast<std::uint32_t>(records.size());
    program.write(std::as_bytes(std::span{&count, 1}));
    program.write(std::as_bytes(records));
    const auto scores = receive<std::int16_t>(program, count, std::chrono::minutes{10});
    for (std::size_t place = 0; place < count; ++place)
        records[place].score =
            std::clamp<std::int16_t>(scores[place], -Record::largest_score, Record::largest_score);
}

}  // namespace

Scorer make_program_scorer(const std::string& program) {
    const auto child = std::make_shared<ChildProcess>(std::vector{program});
    child->write(greeting);
    if (!std::ranges::equal(receive<char>(*child, greeting.size(), std::chrono::minutes{1}), greeting)) {
        throw Error(
            fmt::format("{} does not speak the binary protocol; name a UCI engine with --teacher", program));
    }
    return [child](std::span<Record> records) {
        for (std::size_t first = 0; first < records.size(); first += max_request)
            request_scores(*child, records.subspan(first, std::min(max_request, records.size() - first)));
    };
}

}  // namespace ivory::train
