#pragma once

#include <bit>
#include <iterator>
#include <map>
#include <sstream>
#include <string>

#include "backtrack/cli/command.hpp"
#include "backtrack/input_error.hpp"
#include "backtrack/problems/text/line_reader.hpp"

namespace backtrack::app {

/// All the input of a resumed `source`, decoded as version 0.1.0 did: it chose between UTF-8 and Windows-1252 for each
/// character. Today's readers refuse text where that choice matters, but a checkpoint of it must still open.
inline std::string text_as_first_release(cli::Source& source) {
    std::string bytes(std::istreambuf_iterator<char>(source.stream().seekg(0)), {});
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return bytes;  // UTF-16, which is read as it was
    }
    std::string text;
    std::map<std::string, std::string> decoded;
    for (std::size_t start = 0; start < bytes.size();) {
        const std::size_t announced = std::countl_one(static_cast<unsigned char>(bytes[start]));
        std::string character(1, bytes[start++]);
        for (; character.size() < announced && (bytes[start] & 0xC0) == 0x80; ++start) {
            character += bytes[start];
        }
        const auto [known, is_new] = decoded.try_emplace(character, character);
        if (is_new && announced > 0) {
            std::istringstream line(character + '\n');  // a `LineReader` makes the same choice for each line
            known->second = *text::LineReader(line).next();
        }
        text += known->second;
    }
    return text;
}

/// Tells the user that the input was read in that way, where today's reader threw `refusal`.
inline void note_first_release_reading(cli::Source& source, const InputError& refusal) {
    source.note(std::string("read the file as the version that saved it did; a new run would say: ") + refusal.what());
}

}  // namespace backtrack::app
