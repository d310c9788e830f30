#pragma once

#include <windows.h>

#include <string>
#include <string_view>

namespace ivory::windows {

/// Empty if `flags` has MB_ERR_INVALID_CHARS and the text does not fit the code page.
inline std::wstring to_utf16(std::string_view text, UINT code_page = CP_UTF8, DWORD flags = 0) {
    std::wstring wide(text.size(), L'\0');
    const auto size = static_cast<int>(text.size());
    wide.resize(MultiByteToWideChar(code_page, flags, text.data(), size, wide.data(), size));
    return wide;
}

inline std::string to_utf8(std::wstring_view wide) {
    constexpr int max_bytes_per_unit = 3;
    std::string text(max_bytes_per_unit * wide.size(), '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                                    static_cast<int>(text.size()), nullptr, nullptr));
    return text;
}

}  // namespace ivory::windows
