/* One row describes an option: its flag, INI key, range check, help and JSON value. */
#pragma once

#include "core/error.h"
#include "core/times.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

enum { OB_MAX_LIST = 64, OB_MAX_TEXTS = 1024 };

/* The values differ from each other, and keep the user's order. */
typedef struct {
    int count;
    int values[OB_MAX_LIST];
} ob_int_list;

typedef struct {
    int count;
    double values[OB_MAX_LIST];
} ob_real_list;

typedef struct {
    int count;
    const char *values[OB_MAX_TEXTS];
} ob_text_list;

/* Each kind, with the type that it is stored as. Texts are borrowed from what was parsed. */
typedef enum {
    OB_OPTION_FLAG,    /* bool; takes no value */
    OB_OPTION_INT,     /* int */
    OB_OPTION_REAL,    /* double */
    OB_OPTION_SEED,    /* uint64_t */
    OB_OPTION_CHOICE,  /* an int or enum: the index into `choices` */
    OB_OPTION_TEXT,    /* const char * */
    OB_OPTION_INPUT,   /* const char *: a file that is read */
    OB_OPTION_OUTPUT,  /* const char *: a file that is written, checked before the work starts */
    OB_OPTION_INTS,    /* ob_int_list: 1,3 or 1..4 */
    OB_OPTION_SIZES,   /* ob_int_list of powers of two: 64,256 or 64..4096 */
    OB_OPTION_CHOICES, /* ob_int_list of indices into `choices`: a,b or all */
    OB_OPTION_REALS,   /* ob_real_list */
    OB_OPTION_TIMES,   /* ob_times */
    OB_OPTION_TEXTS,   /* ob_text_list: the option may be repeated */
} ob_option_kind;

/* A table of these ends in a row whose name is NULL. */
typedef struct {
    const char *name;
    const char *help;
    size_t offset;              /* of the value in the settings struct */
    double min, max;            /* of every number, inclusive */
    const char *units;          /* or NULL */
    const char *const *choices; /* ends in NULL */
    const char *value_name;     /* in help, where the kind's own would say too little */
    const char *word;           /* OB_OPTION_REAL: a word such as "deep", for `word_value` */
    double word_value;          /* also accepted as a number; NAN means "not given" */
    ob_option_kind kind;
    char letter; /* a short form such as -o, or 0 */
    bool required;
    bool doubles; /* OB_OPTION_INTS: a range doubles from its first value instead of counting */
} ob_option;

/* Starts a row: {OB_OPTION("hs", REAL, my_settings, hs), .max = 100, .help = "..."}. */
#define OB_OPTION(option_name, option_kind, type, member)                                          \
    .name = (option_name), .kind = OB_OPTION_##option_kind, .offset = offsetof(type, member)

/* A constant's digits, for a help text. */
#define OB_AS_TEXT(constant) OB_QUOTED(constant)
#define OB_QUOTED(tokens) #tokens

/* An option's name and its value, not yet parsed. */
typedef struct {
    const char *name, *value;
} ob_setting;

const ob_option *ob_option_find(const ob_option *table, const char *name);

/* The message gives the fault and the remedy; the caller puts the option's name in front. */
ob_status ob_option_parse(const ob_option *option, const char *text, void *settings,
                          ob_error *error);

/* Where the option's value lies in `settings`. */
const void *ob_option_value(const ob_option *option, const void *settings);

/* False for a NULL text, an empty list, a number outside the range and a flag that is off. */
bool ob_option_is_set(const ob_option *option, const void *settings);

/* Writes a value that is set as text that parses back to it; nothing for a flag or a repeated
 * option. */
void ob_option_write(const ob_option *option, const void *settings, FILE *stream);

typedef struct {
    char text[1024];
} ob_option_text;

/* The same text, cut short if need be; for a value that is not set, the option's word or "none". */
ob_option_text ob_option_format(const ob_option *option, const void *settings);
