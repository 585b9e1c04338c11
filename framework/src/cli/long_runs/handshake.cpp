#include "handshake.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/utsname.h>

#include <iterator>
#include <span>
#include <sstream>

#include "backtrack/cli/errors.hpp"
#include "core_shares.hpp"

namespace backtrack::cli::detail {

namespace {

/// A rank's report is this many texts about its placement, and then its arguments.
constexpr std::size_t placement_texts = 4;

std::vector<std::string> own_placement() {
    utsname system{};
    ::uname(&system);
    const backtrack::detail::CpuQuota quota = backtrack::detail::cpu_quota();
    return {system.nodename, fmt::format("{}", fmt::join(backtrack::detail::allowed_cores(), " ")),
            fmt::to_string(quota.cores), quota.folder};
}

Placement placement_from(const std::vector<std::string>& texts) {
    std::istringstream cores(texts.at(1));
    return {texts.at(0), {std::istream_iterator<unsigned>(cores), {}}, {std::stod(texts.at(2)), texts.at(3)}};
}

}  // namespace

std::optional<unsigned> handshake(backtrack::detail::ClusterHook& cluster, const std::vector<std::string>& arguments) {
    std::vector<std::string> own = own_placement();
    own.insert(own.end(), arguments.begin(), arguments.end());
    std::vector<Placement> ranks;
    for (const std::vector<std::string>& report : cluster.gather(std::move(own))) {
        ranks.push_back(placement_from(report));
        if (const auto theirs = std::span(report).subspan(placement_texts); !std::ranges::equal(theirs, arguments)) {
            throw UsageError(fmt::format(
                "rank {} was started with '{}', and rank 0 with '{}'; ranks share one search, so give them the same "
                "arguments, or --no-mpi for separate runs",
                ranks.size() - 1, fmt::join(theirs, " "), fmt::join(arguments, " ")));
        }
    }
    std::vector<std::string> shares;
    for (const unsigned threads : core_shares(ranks)) {
        shares.push_back(std::to_string(threads));
    }
    const std::optional<std::vector<std::string>> told = cluster.share(std::move(shares));
    return told ? std::optional(static_cast<unsigned>(std::stoul(told->at(cluster.rank())))) : std::nullopt;
}

}  // namespace backtrack::cli::detail
