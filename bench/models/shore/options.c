#include "models/shore/model.h"

#include <float.h>
#include <limits.h>

#define OPTION(name, kind, member) OB_OPTION(name, kind, shore_settings, member)
#define CELL_SIZE WITHIN(OB_SHORE_CELL_RANGE), .units = "m", .value_name = "METRES[,METRES]"
#define PLACE .min = -1e8, .max = 1e8, .units = "m", .value_name = "X,Y"
#define ELEVATION .min = -9000, .max = 9000, .units = "m", .value_name = "METRES"
#define SIDE(name, side, where)                                                                    \
    OPTION(name, CHOICE, sides[side]), .choices = plain_sides, .help = "the side at " where

const char *const shore_side_names[] = {"west", "east", "south", "north", NULL};
const char *const shore_limiter_names[] = {"minmod", "mc", NULL};

static const char *const plain_sides[] = {"wall", "open", "free", NULL};

const ob_option shore_coast_options[] = {
    {OPTION("bed", INPUT, bed), .value_name = "FILE",
     .help = "your own coast: elevations as GeoTIFF, netCDF, ESRI ASCII, gridded XYZ or npy of "
             "shape (y, x); FILE:NAME chooses a variable or a band. It replaces PRESET, "
             "which is beach, lake, basin, ritter, stoker, thacker, uniform-flow, smooth-wave or "
             "solitary"},
    {OPTION("cell", REALS, cell), CELL_SIZE,
     .help = "the size of its cells, or their sizes along x and y; else the file's"},
    {OPTION("origin", REALS, origin), PLACE,
     .help = "the centre of its south-west cell; else the file's, or 0,0"},
    {OPTION("still-level", REAL, still_level), ELEVATION,
     .help = "of still water on the files' datum; results are heights above still water"},
    {OPTION("nodata", REAL, nodata), .min = -DBL_MAX, .max = DBL_MAX, .word = "none",
     .word_value = INFINITY, .value_name = "VALUE",
     .help = "marks gaps, as the file's own mark does; else -999 or -9999 where it stands out"},
    {OPTION("nodata-fill", REAL, nodata_fill), ELEVATION,
     .help = "the elevation that a bed's gaps take; else they are refused"},
    {OPTION("initial-level", INPUT, level), .value_name = "FILE",
     .help = "its surface at time 0 in m, shaped as the bed; else still water"},
    {OPTION("child-bed", INPUT, child_bed), .value_name = "FILE",
     .help = "a finer grid to nest in it"},
    {OPTION("child-cell", REALS, child_cell), CELL_SIZE, .help = "the size of the child's cells"},
    {OPTION("child-origin", REALS, child_origin), PLACE,
     .help = "the centre of the child's south-west cell; else its file's"},
    {OPTION("coarsen", REALS, coarsen), .min = 0.01, .max = 1000, .value_name = "FACTOR",
     .help = "divides a preset's cells along each axis; a list in verify and sweep"},
    {OPTION("wave-height", REAL, wave_height), .min = OB_SOLITARY_LEAST_HEIGHT,
     .max = OB_SOLITARY_GREATEST_HEIGHT,
     .help = "of the solitary preset, over the depth; else 0.019"},
    {OPTION("manning", REAL, manning), WITHIN(OB_SHORE_MANNING_RANGE), .units = "s/m^(1/3)",
     .help = "bed friction; else the preset's, or none"},
    {OPTION("manning-map", INPUT, manning_map), .value_name = "FILE",
     .help = "Manning's n in each cell of --bed instead"},
    {OPTION("infiltration", REAL, infiltration), WITHIN(OB_SHORE_INFILTRATION_RANGE),
     .units = "m/s",
     .help = "into dry sand above still water, in the parent grid; else the preset's, or none"},
    {OPTION("until", REAL, until), .max = OB_SHORE_MAX_TIME, .units = "s", .value_name = "SECONDS",
     .help = "the end of the run; else the preset's, or that of the incident series or the tide"},
    {0},
};

const ob_option shore_wave_options[] = {
    {OPTION("incident", INPUT, incident), .value_name = "FILE|groups",
     .help = "two columns, time in s or as ISO 8601, and incoming level in m; or the built-in wave "
             "groups"},
    {OPTION("incident-sea", INPUT, incident_sea), .value_name = "SCENARIO",
     .help = "an open sea instead, sampled along the side"},
    {OPTION("incident-every", REAL, incident_every), .min = 1e-3, .max = 100, .units = "s",
     .help = "how often that sea is sampled"},
    {OPTION("incident-side", CHOICE, incident_side), .choices = shore_side_names,
     .help = "where the waves enter; else west, or a preset's open side"},
    {OPTION("tide", INPUT, tide), .value_name = "FILE",
     .help = "a series, as for --incident, of the level to impose at a side, on the files' datum"},
    {OPTION("tide-side", CHOICE, tide_side), .choices = shore_side_names,
     .help = "where it is imposed; else west, or a preset's open side"},
    {OPTION("seed", INT, scheme.seed), .max = INT_MAX, .help = "of the wave groups"},
    {SIDE("west", OB_SHORE_WEST, "the least x; sides are walls, or the preset's, unless set")},
    {SIDE("east", OB_SHORE_EAST, "the greatest x")},
    {SIDE("south", OB_SHORE_SOUTH, "the least y")},
    {SIDE("north", OB_SHORE_NORTH, "the greatest y")},
    {0},
};

const ob_option shore_scheme_options[] = {
    {OPTION("dispersive", FLAG, scheme.dispersion.is_on),
     .help = "add the non-hydrostatic pressure and breaking that wind waves need, and zones that "
             "make and absorb them"},
    {OPTION("sweeps", INT, scheme.dispersion.sweeps), .max = OB_SHORE_MOST_SWEEPS,
     .help = "of each solve for that pressure; 0 is half the depth over the cell, and 4 at least"},
    {OPTION("order", INT, scheme.order), WITHIN(OB_SHORE_ORDER_RANGE), .help = "in space and time"},
    {OPTION("limiter", CHOICE, scheme.limiter), .choices = shore_limiter_names,
     .help = "of the second order's slopes"},
    {OPTION("courant", REAL, scheme.courant), WITHIN(OB_SHORE_COURANT_RANGE),
     .help = "the limit on each step"},
    {OPTION("max-step", REAL, scheme.max_step), WITHIN(OB_SHORE_MAX_STEP_RANGE), .units = "s",
     .help = "the longest step"},
    {OPTION("child-steps", INT, scheme.child_steps), WITHIN(OB_SHORE_CHILD_STEPS_RANGE),
     .help = "of the child, in each step of the parent"},
    {OPTION("runup-depth", REAL, scheme.runup_depth), WITHIN(OB_SHORE_RUNUP_DEPTH_RANGE),
     .units = "m", .help = "ground counts as reached under more water than this"},
    {OPTION("maps", FLAG, scheme.keeps_maps),
     .help = "keep maps of the greatest speed and of Hs, as shore -o always does"},
    {OPTION("hs-from", REAL, scheme.hs_from), .max = OB_SHORE_MAX_TIME, .units = "s",
     .help = "the time from which Hs is taken, once the waves have arrived"},
    {OPTION("fault", CHOICE, fault), .choices = shore_fault_names,
     .help = "plants a known mistake, to see it caught"},
    {0},
};

const ob_option shore_dump_options[] = {
    {OPTION("time", TIMES, times), .units = "s",
     .help = "increasing times to write, as a list or start:stop:step; else the end alone"},
    {0},
};

static const ob_option timing_options[] = {
    {OPTION("warm-up", REAL, warm_up), .max = OB_SHORE_MAX_TIME, .units = "s",
     .help = "the simulated time at which the timing starts"},
    {0},
};

static const cli_option_table option_tables[] = {SHORE_TABLES, {0}};
static const shore_settings usual = SHORE_SETTINGS_DEFAULT;

#define SETTINGS                                                                                   \
    .groups = CLI_KERNELS, .tables = option_tables, .defaults = &usual,                            \
    .settings_size = sizeof usual

const cli_command *const shore_commands[] = {
    &(const cli_command){
        "verify", SETTINGS, .arguments = "[PRESET...]", .max_arguments = OB_SHORE_PRESET_COUNT,
        .summary =
            "Compare the shore's kernels with its reference; by default every preset, coarsened",
        .example = "ocean-bench verify --model shore beach basin --details"},
    &(const cli_command){
        "sweep", SETTINGS, .arguments = "[PRESET...]", .max_arguments = OB_SHORE_PRESET_COUNT,
        .options = timing_options,
        .summary = "Verify the shore, then time its steps; by default the beach at full size",
        .example = "ocean-bench sweep --model shore beach --coarsen 8,4 --warm-up 5"},
    &(const cli_command){
        "dump", SETTINGS, .arguments = "[PRESET]", .max_arguments = 1,
        .options = shore_dump_options, .summary = "Write the shore's fields to HDF5",
        .example = "ocean-bench dump --model shore basin --time 0:2:0.5 --source both -o basin.h5"},
    &(const cli_command){"shore", SETTINGS, .arguments = "[PRESET]", .max_arguments = 1,
                         .summary =
                             "Run the shallow-water and surf models on a preset or your own coast",
                         .example = "ocean-bench shore beach --coarsen 8 --until 30 --gauge 10,90 "
                                    "--csv gauges.csv -o beach.h5"},
    NULL,
};
