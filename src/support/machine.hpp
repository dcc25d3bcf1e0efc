// What the operating system lets this process use.
#pragma once

#include <cstdint>
#include <string>

namespace cyclodice::support {

/// Bytes: the least of physical memory, the resource limits and the cgroup limits.
std::uint64_t usable_memory();

/// The cores in the affinity mask, or fewer under a cgroup's CPU quota.
unsigned usable_cores();

struct CgroupLimits {
  std::uint64_t memory = UINT64_MAX;
  std::uint64_t cores = UINT64_MAX;
};

/// The tightest limits on the cgroups (version 1 or 2) listed in the file `membership`, and on
/// their ancestors, with the hierarchy mounted at `mount`.
CgroupLimits read_cgroup_limits(const std::string& membership, const std::string& mount);

}  // namespace cyclodice::support
