/* The options that say what probes measure, for the `probe` command and the library alike. */
#pragma once

#include "core/option.h"
#include "params/probe.h"

#include <math.h>

enum { OB_NOT_CHOSEN = -1 };

/* A choice that was not given is OB_NOT_CHOSEN, and a number NAN. */
typedef struct {
    int theory, stretching, synthesis;
    double record_length, pair_cutoff;
    ob_real_list current, regular, focus;
    bool constrained;
    const char *components;
    bool follow;
    ob_real_list hull_size;
    int hull_model;
    double heading, damping, step_hz;
} ob_probe_settings;

#define OB_PROBE_SETTINGS_DEFAULT                                                                  \
    {                                                                                              \
        .theory = OB_NOT_CHOSEN, .stretching = OB_NOT_CHOSEN, .synthesis = OB_NOT_CHOSEN,          \
        .record_length = NAN, .pair_cutoff = NAN, .hull_model = OB_NOT_CHOSEN, .heading = NAN,     \
        .damping = NAN, .step_hz = NAN                                                             \
    }

/* Both tables are of an ob_probe_settings. The first has what decides a record's heights. */
extern const ob_option ob_theory_options[];
extern const ob_option ob_probe_options[];
