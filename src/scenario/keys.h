/* The keys of a scenario, each of which is also an option. */
#pragma once

#include "scenario/scenario.h"

extern const ob_option ob_sea_keys[];  /* stored in ob_scenario */
extern const ob_option ob_wave_keys[]; /* stored in ob_scenario_system */

/* From either table, or NULL. */
const ob_option *ob_key_find(const char *name);
bool ob_key_is_wave(const ob_option *key);

/* The key that says the same thing in another way, and so gives way to this one; or NULL. */
const ob_option *ob_key_rival(const ob_option *key);

/* Why a wave key has no effect on the system, as the end of a sentence; NULL if it has one. */
const char *ob_key_why_idle(const ob_option *key, const ob_scenario_system *system);

/* Every key at its default, with one wave system. `cascades` is empty, which means all tiles. */
ob_scenario ob_scenario_default(void);
