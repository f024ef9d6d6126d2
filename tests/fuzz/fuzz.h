/* What the fuzz targets share. A target aborts when a parser breaks a promise. */
#pragma once

#include "core/error.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* How many inputs the parser has accepted. */
extern int fuzz_accepted;

void fuzz_require(bool holds, const char *promise);

/* Whether the input was accepted. Any refusal must be of bad input, and must say why. */
bool fuzz_judge(ob_status status, const ob_error *error);

/* A terminated copy, for free(). */
char *fuzz_text(const uint8_t *data, size_t size);

/* Writes a file in a scratch folder, or removes it if `data` is NULL. Returns its path, which
 * lasts until the next call. */
const char *fuzz_file(const char *name, const uint8_t *data, size_t size);
