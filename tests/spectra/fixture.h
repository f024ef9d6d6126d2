/* Spectrum files in a scratch folder, and figures of the tables read from them. */
#pragma once

#include "io/spectrum_file.h"
#include "support/test.h"

/* Gives each test an empty folder as its working directory. */
void fixture_register(TCase *tests);

/* Gzipped if the name ends in .gz. */
void fixture_write(const char *name, const char *text);

/* The record lives until the next read. */
const ob_spectrum_record *fixture_read(ob_spectrum_request request);
const ob_spectrum_table *fixture_read_text(const char *text);

/* The request must be OB_BAD_INPUT, with `cause` in the message. */
void fixture_refuses(ob_spectrum_request request, const char *cause);

/* Of the last read, joined. */
const char *fixture_warnings(void);

/* A file's text, and part of the message that refuses it as "in.txt". */
typedef struct {
    const char *text, *cause;
} refusal;

void fixture_refuses_text(refusal expected);

/* Integrals of the piecewise linear table. A harmonic has its length, and its direction in degrees
 * divided by its order. */
typedef struct {
    double length, degrees;
} harmonic;

double table_variance(const ob_spectrum_table *table);
harmonic table_harmonic(const ob_spectrum_table *table, int order);

#define REQUEST(...) ((ob_spectrum_request){.path = __VA_ARGS__})
#define ASSERT_HAS(text, part)                                                                     \
    ck_assert_msg(strstr((text), (part)), "'%s' lacks '%s'", (text), (part))
#define ASSERT_HEADING(table, expected, tolerance)                                                 \
    ASSERT_NEAR(remainder(table_harmonic((table), 1).degrees - (expected), 360), 0, (tolerance))
