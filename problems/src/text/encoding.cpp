#include "encoding.hpp"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/unistr.h>

#include "reading.hpp"

namespace backtrack::text {
namespace {

/// For some encodings ICU's own substitute is Ctrl-Z, which would end the file.
void write_unreadable_mark(const void* /*context*/, UConverterToUnicodeArgs* arguments, const char* /*bytes*/,
                           std::int32_t /*length*/, UConverterCallbackReason reason, UErrorCode* status) {
    if (reason <= UCNV_IRREGULAR) {
        *status = U_ZERO_ERROR;
        ucnv_cbToUWriteUChars(arguments, u"\uFFFD", 1, 0, status);
    }
}

}  // namespace

std::string to_utf8(std::string_view bytes, const std::string& encoding) {
    if (bytes.size() > INT32_MAX / 3) {
        refuse(0, "the input is too large to convert from {}; save it as UTF-8", encoding);
    }
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer converter(ucnv_open(encoding.c_str(), &status));
    if (U_FAILURE(status) != 0) {
        throw std::invalid_argument("unknown encoding " + excerpt(encoding) +
                                    "; give a name such as windows-1252, iso-8859-2 or shift_jis");
    }
    ucnv_setToUCallBack(converter.getAlias(), write_unreadable_mark, nullptr, nullptr, nullptr, &status);
    std::string text;
    icu::UnicodeString(bytes.data(), static_cast<std::int32_t>(bytes.size()), converter.getAlias(), status)
        .toUTF8String(text);
    if (U_FAILURE(status) != 0) {
        throw std::bad_alloc();  // nothing else can fail, since every byte has a substitute
    }
    return text;
}

std::string marked_encoding(std::string_view bytes) {
    constexpr std::size_t longest_mark = 4;
    UErrorCode status = U_ZERO_ERROR;
    const char* const name =
        ucnv_detectUnicodeSignature(std::string(bytes.substr(0, longest_mark)).c_str(),
                                    static_cast<std::int32_t>(std::min(bytes.size(), longest_mark)), nullptr, &status);
    return name != nullptr ? name : "UTF-8";
}

}  // namespace backtrack::text
