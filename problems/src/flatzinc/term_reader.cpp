#include "term_reader.hpp"

#include "backtrack/problems/text/fields.hpp"

namespace backtrack::flatzinc {

std::vector<Term> TermReader::read_list(std::string_view closing, int depth) {
    std::vector<Term> items;
    while (!in_.accept(closing)) {
        items.push_back(read_term(depth + 1));
        if (in_.text() != closing) {
            in_.expect(",");
        }
    }
    return items;
}

Term TermReader::read_named(int depth) {
    std::string name = in_.take_name();
    if (name == "true" || name == "false") {
        return {Term::Kind::boolean, name == "true" ? 1 : 0};
    }
    if (in_.accept("(")) {
        return compound(Term::Kind::annotation, {read_list(")", depth), {}, std::move(name)});
    }
    const std::optional<Term> known = depth == 0 ? std::nullopt : symbols_.find(name);
    if (!known) {
        return compound(Term::Kind::annotation, {{}, {}, std::move(name)});
    }
    if (!in_.accept("[")) {
        return *known;
    }
    const cp::Value index = read_term(depth + 1).constant();
    if (index < 1 || index > std::ssize(known->items())) {
        in_.fail(text::excerpt(name) + " has no element " + std::to_string(index));
    }
    in_.expect("]");
    return known->items()[index - 1];
}

Term TermReader::read_term(int depth) {
    constexpr int deepest = 100;
    if (depth > deepest) {
        in_.fail("brackets are nested more than 100 deep");
    }
    const Lexer::Kind kind = in_.kind();
    if (kind == Lexer::Kind::name) {
        return read_named(depth);
    }
    if (in_.accept("[")) {
        return compound(Term::Kind::array, {read_list("]", depth)});
    }
    if (in_.accept("{")) {
        std::vector<cp::Range> ranges;
        for (const Term& item : read_list("}", depth)) {
            ranges.push_back({item.constant(), item.constant()});
        }
        return compound(Term::Kind::set, {{}, std::move(ranges)});
    }
    if (kind == Lexer::Kind::symbol || kind == Lexer::Kind::end) {
        in_.fail_expecting("a value");
    }
    Term first = kind == Lexer::Kind::integer
                     ? Term{Term::Kind::integer, in_.integer()}
                     : compound(kind == Lexer::Kind::real ? Term::Kind::real : Term::Kind::string,
                                {{}, {}, std::string(in_.text())});
    in_.advance();
    if (!in_.accept("..")) {
        return first;
    }
    const Term last = read_term(depth + 1);
    return first.kind == Term::Kind::real ? compound(Term::Kind::real, {{first, last}, {}, first.parts->name})
                                          : compound(Term::Kind::set, {{}, {{first.constant(), last.constant()}}});
}

std::vector<Term> TermReader::read_annotations() {
    std::vector<Term> annotations;
    while (in_.accept("::")) {
        if (Term annotation = read_term(0); annotation.kind == Term::Kind::annotation) {
            annotations.push_back(std::move(annotation));
        } else if (annotation.kind != Term::Kind::string) {
            annotation.refuse("an annotation");
        }
    }
    return annotations;
}

}  // namespace backtrack::flatzinc
