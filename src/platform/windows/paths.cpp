#include "platform/paths.hpp"

#include "platform/environment.hpp"
#include "platform/windows/unicode.hpp"

namespace ivory {
namespace {

/// GetACP would give this program's own, which its manifest makes UTF-8.
UINT system_code_page() {
    DWORD page = CP_ACP;
    GetLocaleInfoW(LOCALE_SYSTEM_DEFAULT, LOCALE_IDEFAULTANSICODEPAGE | LOCALE_RETURN_NUMBER,
                   reinterpret_cast<wchar_t*>(&page), sizeof page / sizeof(wchar_t));
    return page;
}

}  // namespace

std::filesystem::path path_named(std::string_view name) {
    const std::wstring from_utf8 = windows::to_utf16(name, CP_UTF8, MB_ERR_INVALID_CHARS);
    return from_utf8.empty() ? windows::to_utf16(name, system_code_page()) : from_utf8;
}

std::filesystem::path data_folder() {
    const std::string_view roaming = environment_value("APPDATA");
    return roaming.empty() ? std::filesystem::path{} : path_named(roaming) / "ivory";
}

}  // namespace ivory
