#pragma once

#include <iconv.h>

#include <streambuf>

#include "reading.hpp"

namespace backtrack::text {

inline constexpr std::string_view name_the_encoding = "name the file's encoding with --encoding";

/// One conversion of iconv.
class Converter {
public:
    /// A name with a slash is refused, since "//IGNORE" would drop bytes.
    Converter(const std::string& from, const char* to)
        : handle_(iconv_open(to, has(from, '/') ? "invalid" : from.c_str())) {
        if (reinterpret_cast<std::intptr_t>(handle_) == -1) {
            throw std::invalid_argument("unknown encoding " + excerpt(from) + "; 'iconv --list' has the names");
        }
    }
    Converter(const Converter&) = delete;
    Converter& operator=(const Converter&) = delete;
    ~Converter() { iconv_close(handle_); }

    /// Takes all that it can convert off the start of `bytes`. If some stay, `errno` says why.
    std::string take(std::string& bytes, bool is_last) {
        std::string output(4 * bytes.size() + 16, '\0');
        char* read = bytes.data();
        char* written = output.data();
        std::size_t left = bytes.size();
        std::size_t room = output.size();
        iconv(handle_, &read, &left, &written, &room);
        if (is_last) {  // some encodings hold a letter back, in case of an accent
            iconv(handle_, nullptr, nullptr, &written, &room);
        }
        bytes.erase(0, bytes.size() - left);
        return std::move(output.erase(output.size() - room));
    }

    /// Nothing if `bytes` are not valid in their encoding.
    std::optional<std::string> operator()(std::string bytes) {
        std::string output = take(bytes, true);
        return bytes.empty() ? std::optional(std::move(output)) : std::nullopt;
    }

private:
    iconv_t handle_;
};

/// Gives the text of another buffer as UTF-8. It takes no byte from beyond the end of a line before that is asked for.
class Decoder : public std::streambuf {
public:
    struct Fault : std::runtime_error {
        using runtime_error::runtime_error;
    };

    /// `taken` has the first bytes, if the caller has read some.
    Decoder(std::streambuf& source, const std::string& encoding, std::string taken = "")
        : source_(source), encoding_(encoding), converter_(encoding, "UTF-8"), bytes_(std::move(taken)) {}

private:
    int_type underflow() override {
        for (text_.clear(); text_.empty() && (last_ != EOF || !bytes_.empty());) {
            if (!bytes_.empty() && (is_invalid_ || last_ == EOF)) {
                const auto cut = is_invalid_ ? "" : fmt::format(", or ends in the middle of a {} character", encoding_);
                throw Fault(fmt::format("the text is not valid {}{}; {}", encoding_, cut, name_the_encoding));
            }
            // A character that was cut may be a line end, so it is completed byte by byte.
            for (int wanted = bytes_.empty() ? 4096 : 1; wanted > 0 && (last_ = source_.sbumpc()) != EOF;) {
                bytes_ += static_cast<char>(last_);
                wanted = last_ == '\n' || last_ == '\r' ? 0 : wanted - 1;
            }
            text_ = converter_.take(bytes_, last_ == EOF);
            is_invalid_ = errno == EILSEQ;  // read only if bytes stay, so iconv has set it
        }
        setg(text_.data(), text_.data(), text_.data() + text_.size());
        return text_.empty() ? EOF : traits_type::to_int_type(text_.front());
    }

    std::streambuf& source_;
    std::string encoding_;
    Converter converter_;
    std::string bytes_;  ///< read, and not yet converted
    std::string text_;
    int last_ = 0;  ///< from the source
    bool is_invalid_ = false;
};

}  // namespace backtrack::text
