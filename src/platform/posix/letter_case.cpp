#include "platform/letter_case.hpp"

#include <clocale>
#include <cwctype>
#include <initializer_list>

#if defined(__APPLE__)
#include <xlocale.h>
#endif

namespace ivory {
namespace {

locale_t unicode_locale() {
    for (const char* name : {"C.UTF-8", "en_US.UTF-8"}) {
        if (const locale_t locale = newlocale(LC_CTYPE_MASK, name, locale_t{})) return locale;
    }
    return newlocale(LC_CTYPE_MASK, "C", locale_t{});
}

}  // namespace

void fold_letters(std::wstring& letters) {
    static const locale_t locale = unicode_locale();
    // By way of the capital, since Greek has two small sigmas.
    for (wchar_t& letter : letters)
        letter = static_cast<wchar_t>(towlower_l(towupper_l(static_cast<wint_t>(letter), locale), locale));
}

}  // namespace ivory
