#pragma once

// The model as bytes. docs/human-model.md gives the layout.

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "human/layers.hpp"

namespace ivory::human {

inline constexpr std::string_view model_magic = "IVORYHUM";

std::string to_bytes(const Weights& weights);
/// Throws Error with the cause.
Weights from_bytes(std::string_view bytes);
/// Throws Error with the file and the cause.
Weights load_model(const std::filesystem::path& file);

const Weights& embedded_model();

/// A model that is cheap to copy: the embedded one, or a file's.
class SharedModel {
public:
    SharedModel() = default;
    /// An empty path means the embedded model. Throws Error as load_model() does.
    explicit SharedModel(const std::filesystem::path& file)
        : loaded_(file.empty() ? nullptr : std::make_shared<const Weights>(load_model(file))) {}

    const Weights& weights() const { return loaded_ ? *loaded_ : embedded_model(); }

private:
    std::shared_ptr<const Weights> loaded_;
};

}  // namespace ivory::human
