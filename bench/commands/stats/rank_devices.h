#pragma once

#include "cli/command.h"

/* Every rank tells rank 0 its device and its task, since only members of one and the same ensemble
 * may be added up. Rank 0 lists the devices, warns if they differ, and fails if the tasks do. */
ob_status stats_match_ranks(const cli_call *call, const ob_device_info *device, int members,
                            const ob_warnings *warnings, ob_error *error);
