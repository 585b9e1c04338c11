#include "core_shares.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace backtrack::cli::detail {

std::vector<unsigned> core_shares(const std::vector<Placement>& ranks) {
    std::map<std::pair<std::string, unsigned>, double> on_core;
    std::map<std::pair<std::string, std::string>, double> under_quota;
    for (const Placement& rank : ranks) {
        for (const unsigned core : rank.cores) {
            ++on_core[{rank.host, core}];
        }
        ++under_quota[{rank.host, rank.quota.folder}];
    }
    std::vector<unsigned> threads;
    for (const Placement& rank : ranks) {
        double share = 0;
        for (const unsigned core : rank.cores) {
            share += 1 / on_core[{rank.host, core}];
        }
        share = std::min(share, rank.quota.cores / under_quota[{rank.host, rank.quota.folder}]);
        threads.push_back(static_cast<unsigned>(std::max(std::round(share), 1.0)));
    }
    return threads;
}

}  // namespace backtrack::cli::detail
