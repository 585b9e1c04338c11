#include <backtrack/problems/text/word_reader.hpp>

#include <backtrack/problems/text/fields.hpp>

namespace backtrack::text {

bool WordReader::next_line() {
    while (const auto line = lines_->next()) {
        line_ = trim(*line);
        split_words(line_, words_);
        drop_comment(words_);
        if (!words_.empty()) {
            return true;
        }
    }
    line_ = {};
    words_.clear();
    return false;
}

}  // namespace backtrack::text
