#include "platform/exec.hpp"

namespace ivory {

std::string exec_window(std::span<const std::string> /*options*/) { return "the Windows version has none"; }

}  // namespace ivory
