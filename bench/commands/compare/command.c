/* `compare`: a regression check of two files of one kind. */
#include "commands/compare/kinds.h"

#include "io/hdf5/reader.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const ob_option options[] = {
    {OB_OPTION("tolerance", REAL, compare_settings, tolerance), .max = 1, .value_name = "REL_L2",
     .word = "auto", .word_value = NAN,
     .help = "dumps: the limit of rel_l2, and a tenth of that of max_over_rms; else end to end"},
    {OB_OPTION("exact", FLAG, compare_settings, exact), .help = "dumps: allow no bit to differ"},
    {OB_OPTION("threshold", REAL, compare_settings, threshold), .max = 1000, .units = "%",
     .help = "sweeps: the change in time that counts"},
    {OB_OPTION("strict", FLAG, compare_settings, strict),
     .help = "also fail on a warning, or when anything was ambiguous, skipped or left out"},
    {0},
};

static const compare_settings defaults = {.tolerance = NAN, .threshold = 10};

static ob_status check_readable(const char *path, ob_error *error)
{
    struct stat file;
    if (stat(path, &file) != 0 || access(path, R_OK) != 0)
        return OB_FAIL(error, OB_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    if (S_ISDIR(file.st_mode))
        return OB_FAIL(error, OB_BAD_INPUT, "%s is a folder; name a file", path);
    if (S_ISREG(file.st_mode) && file.st_size == 0)
        return OB_FAIL(error, OB_BAD_INPUT, "%s is empty; write it again", path);
    return OB_OK;
}

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    const compare_settings *chosen = call->settings;
    if (chosen->exact && !isnan(chosen->tolerance))
        return OB_FAIL(error, OB_BAD_INPUT, "--exact and --tolerance exclude each other; keep one");
    const char *const *paths = call->arguments.values;
    OB_TRY(check_readable(paths[0], error));
    OB_TRY(check_readable(paths[1], error));
    json_object_update_new(
        cli_report_json(call->report),
        json_pack("{so so}", "old", ob_json_text(paths[0]), "new", ob_json_text(paths[1])));

    const bool is_dump[] = {ob_h5_is_hdf5(paths[0]), ob_h5_is_hdf5(paths[1])};
    if (is_dump[0] != is_dump[1])
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%s is an HDF5 file and %s is not; give two files of one kind",
                       paths[is_dump[1]], paths[is_dump[0]]);
    if (is_dump[0] && chosen->threshold != defaults.threshold)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--threshold is for sweeps; for dumps give --tolerance");
    if (is_dump[0])
        return compare_dumps(call, pass, error);
    if (chosen->exact || !isnan(chosen->tolerance))
        return OB_FAIL(error, OB_BAD_INPUT, "--exact and --tolerance are for dumps, and %s is none",
                       paths[0]);
    return compare_sweeps(call, pass, error);
}

const cli_command cli_compare = {
    .name = "compare",
    .summary = "Regression check of two dumps or two sweep results",
    .example = "ocean-bench compare baseline.h5 today.h5 --junit compare.xml",
    .groups = CLI_CSV | CLI_JUNIT,
    .arguments = "OLD NEW",
    .min_arguments = 2,
    .max_arguments = 2,
    .options = options,
    .defaults = &defaults,
    .settings_size = sizeof defaults,
    .run = run,
};
