#include "human/model_file.hpp"

#include <doctest/doctest.h>

#include <limits>
#include <utility>

#include "platform/error.hpp"
#include "support/files.hpp"

namespace ivory::human {
namespace {

TEST_CASE("a model survives its file") {
    const std::string bytes = to_bytes(embedded_model());
    CHECK(bytes.size() <= 4'000'000);
    CHECK(from_bytes(bytes) == embedded_model());
}

TEST_CASE("a bad model file is refused with the cause") {
    const std::string good = to_bytes(embedded_model());
    const auto changed = [&](std::size_t place) {
        std::string bytes = good;
        bytes[place] ^= 2;
        return bytes;
    };
    Weights diverged = embedded_model();
    diverged.back() = std::numeric_limits<float>::infinity();

    const testing::ScratchFolder folder;
    const auto refusal = [&](std::string_view name) -> std::string {
        try {
            load_model(folder / name);
        } catch (const Error& error) {
            return error.what();
        }
        return "accepted";
    };
    for (const auto& [bytes, cause] : {std::pair{std::string{}, "it is empty"},
                                       {"[Event \"?\"]", "not an Ivory human model"},
                                       {good.substr(0, 12), "cut short"},
                                       {good.substr(0, good.size() - 1), "cut short"},
                                       {good + '\n', "longer"},
                                       {changed(8), "version 3"},
                                       {changed(12), "damaged"},
                                       {changed(good.size() - 1), "damaged"},
                                       {to_bytes(diverged), "not a number"}}) {
        testing::write_file(folder / "bad.human", bytes);
        const std::string message = refusal("bad.human");
        CHECK_MESSAGE(message.find(cause) != std::string::npos, message);
        CHECK(message.find("bad.human") != std::string::npos);
    }
    CHECK(refusal("missing").ends_with("there is no such file"));
    CHECK(refusal(".").ends_with("it is not a file"));
}

}  // namespace
}  // namespace ivory::human
