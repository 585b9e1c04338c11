#pragma once

// What a search throws when it sees that its user's code gives wrong answers.

#include <stdexcept>
#include <string>

#include "backtrack/detail/discredit.hpp"

namespace backtrack::detail {

class RuleKeepsHistory : public Discrediting<std::logic_error> {
public:
    /// `name` is empty if it is not known which rule it is.
    [[gnu::cold]] explicit RuleKeepsHistory(const std::string& name = {});

    std::string pruner;
};

class TableMisleads : public Discrediting<std::logic_error> {
public:
    /// `fault` follows "the table 'NAME' ".
    [[gnu::cold]] TableMisleads(const std::string& name, const std::string& fault);

    std::string table;
};

}  // namespace backtrack::detail
