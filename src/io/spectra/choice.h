/* Picks the requested record from those that a reader offers, in one pass. */
#pragma once

#include "io/text/lines.h"

#include <stdint.h>

/* Times are seconds since 1970 in UTC. */
#define OB_NO_TIME INT64_MIN
enum { OB_TIME_TEXT = 24 };

/* From year, month, day, hour, minute and second; a two-digit year lies in 1969 to 2068.
 * OB_NO_TIME for a date that does not exist. */
int64_t ob_time_from_parts(const int parts[6]);

/* YYYY-MM-DDThh:mm:ss, or empty for OB_NO_TIME. */
void ob_time_format(int64_t time, char text[OB_TIME_TEXT]);

/* Reads the start of `text` with a strptime() format, and moves past it. OB_NO_TIME, and no move,
 * if it does not fit. */
int64_t ob_time_parse(ob_span *text, const char *format);

typedef struct {
    int position;
    int64_t time;
    const char *fault; /* why it cannot be used, such as "is NODATA"; NULL for a good record */
    ob_cursor start;   /* where the reader finds it again */
} ob_record_mark;

typedef struct {
    int position; /* what was asked for, unless `time` is set */
    int64_t time;
    int count;
    bool found, any_good;
    ob_record_mark chosen, nearest_good;
} ob_record_choice;

typedef struct {
    char text[64];
} ob_record_name;

/* Such as "record 3 (2019-02-06T00:40:00)". */
ob_record_name ob_record_name_of(int position, int64_t time);

/* `record` is as in ob_spectrum_request. */
ob_status ob_record_choice_init(const char *record, ob_record_choice *choice, ob_error *error);

/* Offers the file's next record. */
void ob_record_choice_offer(ob_record_choice *choice, int64_t time, const char *fault,
                            const ob_cursor *start);

/* OB_OK if `chosen` is good; else the message names the nearest good record. */
ob_status ob_record_choice_check(const ob_record_choice *choice, const char *path, ob_error *error);
