/* Presets, and verification as `verify --model` does it. */
#pragma once

#include "models/shore/model.h"
#include "sea/fixture.h"

/* The case lasts until the next call. */
ob_shore_params *fixture_preset(ob_shore_preset preset, double coarsen);

typedef struct {
    check_rows rows;
    ob_status self_test;
} fixture_verdict;

/* With the model's default settings but for these. It lasts until the next call. */
const fixture_verdict *fixture_verify_preset(const model *verified, const char *preset,
                                             double coarsen, double until);

/* The first wrong stage, and a part of the sentence on it. */
void assert_blamed(const check_rows *rows, const char *stage, const char *fragment);
