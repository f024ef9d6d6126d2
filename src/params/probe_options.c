#include "params/probe_options.h"

#include "params/ranges.h"

#define OPTION(name, kind, member) OB_OPTION(name, kind, ob_probe_settings, member)

const ob_option ob_theory_options[] = {
    {OPTION("theory", CHOICE, theory), .choices = ob_theory_names,
     .help = "a game's displaced surface, or an engineer's theory of waves; else choppy"},
    {OPTION("record-length", REAL, record_length), .min = 0.01, .max = OB_MAX_SECONDS, .units = "s",
     .help = "the time after which a record repeats, so that --time is a window on one sea"},
    {OPTION("pair-cutoff", REAL, pair_cutoff), .min = 0.001, .max = 1e5, .units = "rad/s",
     .word = "none", .word_value = INFINITY,
     .help = "the highest frequency that takes part in the second order; else sqrt(2 g/Hs)"},
    {OPTION("current", REALS, current), .min = -OB_MAX_BEARING, .max = OB_MAX_BEARING,
     .value_name = "SPEED,TOWARDS",
     .help = "a uniform current, in m/s and degrees clockwise from north; periods stay those seen "
             "at a fixed point"},
    {0},
};

const ob_option ob_probe_options[] = {
    {OPTION("stretching", CHOICE, stretching), .choices = ob_stretching_names,
     .help = "how the flow reaches the surface; else wheeler, or extrapolated in second order"},
    {OPTION("synthesis", CHOICE, synthesis), .choices = ob_synthesis_names,
     .help = "read the tiled sea (default tiles), or draw waves 1/duration apart in frequency, as "
             "any theory but choppy does unless told"},
    {OPTION("components", INPUT, components),
     .help = "a .Comp or CSV list of waves, instead of a spectrum"},
    {OPTION("regular", REALS, regular), .min = 1e-6, .max = 1000, .value_name = "H,T",
     .help = "one wave of this height and period, in m and s, instead of a spectrum"},
    {OPTION("focus", REALS, focus), .min = -1e9, .max = 1e9, .value_name = "CREST,TIME[,X,Y]",
     .help = "a NewWave group, whose first-order crest comes there and then"},
    {OPTION("constrained", FLAG, constrained), .help = "set that crest into the random sea"},
    {OPTION("follow", FLAG, follow), .help = "buoys that ride the water, instead of fixed gauges"},
    {OPTION("hull", REALS, hull_size), .min = 0.01, .max = 1000, .units = "m",
     .value_name = "LENGTH,BEAM", .help = "a moored boat at each point, instead of a gauge"},
    {OPTION("hull-model", CHOICE, hull_model), .choices = ob_hull_model_names,
     .help = "float on five heights, or on the whole waterplane as a ship does; else five-point"},
    {OPTION("heading", REAL, heading), OB_BEARING_RANGE,
     .help =
         "where the bow points, clockwise from north; else " OB_AS_TEXT(OB_DEFAULT_HULL_HEADING)},
    {OPTION("hull-damping", REAL, damping), .max = 60, .units = "s",
     .help = "the time constant of the hull's response; else " OB_AS_TEXT(OB_DEFAULT_HULL_DAMPING)},
    {OPTION("hull-step-hz", REAL, step_hz), .min = 0.1, .max = 1000,
     .help = "the least number of the hull's steps a second; else " OB_AS_TEXT(
         OB_DEFAULT_HULL_STEP_HZ)},
    {0},
};
