#include "io/spectra/choice.h"

#include "core/memory.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int64_t ob_time_from_parts(const int parts[6])
{
    const int year = parts[0] >= 100 ? parts[0] : parts[0] + (parts[0] > 68 ? 1900 : 2000);
    const struct tm given = {.tm_year = year - 1900,
                             .tm_mon = parts[1] - 1,
                             .tm_mday = parts[2],
                             .tm_hour = parts[3],
                             .tm_min = parts[4],
                             .tm_sec = parts[5]};
    struct tm carried = given;
    const time_t time = timegm(&carried);
    const bool exists = carried.tm_mon == given.tm_mon && carried.tm_mday == given.tm_mday &&
                        carried.tm_hour == given.tm_hour && carried.tm_min == given.tm_min;
    return exists && year >= 1000 ? time : OB_NO_TIME;
}

void ob_time_format(int64_t time, char text[OB_TIME_TEXT])
{
    const time_t seconds = time;
    struct tm parts;
    text[0] = '\0';
    if (time != OB_NO_TIME && gmtime_r(&seconds, &parts))
        strftime(text, OB_TIME_TEXT, "%Y-%m-%dT%H:%M:%S", &parts);
}

int64_t ob_time_parse(ob_span *text, const char *format)
{
    char copy[64];
    struct tm read = {.tm_mday = 1};
    snprintf(copy, sizeof copy, "%.*s", OB_SPAN_ARGS(*text));
    const char *end = strptime(copy, format, &read);
    if (!end)
        return OB_NO_TIME;
    const int64_t time =
        ob_time_from_parts((int[]){read.tm_year + 1900, read.tm_mon + 1, read.tm_mday, read.tm_hour,
                                   read.tm_min, read.tm_sec});
    if (time != OB_NO_TIME)
        text->begin += end - copy;
    return time;
}

static int64_t parse_iso_time(const char *text)
{
    static const char *const formats[] = {"%FT%T", "%FT%R", "%Ft%T", "%Ft%R",
                                          "%F %T", "%F %R", "%FT%H", "%F"};
    for (int i = 0; i < OB_COUNT(formats); i++) {
        ob_span rest = {text, text + strlen(text)};
        const int64_t time = ob_time_parse(&rest, formats[i]);
        if (ob_span_empty(rest) || ob_span_is(rest, "Z") || ob_span_is(rest, "+00:00"))
            return time;
    }
    return OB_NO_TIME;
}

ob_status ob_record_choice_init(const char *record, ob_record_choice *choice, ob_error *error)
{
    *choice = (ob_record_choice){.time = OB_NO_TIME};
    if (!record)
        return OB_OK;
    char *end = NULL;
    const long position = strtol(record, &end, 10);
    if (end != record && *end == '\0' && position >= 0 && position <= INT_MAX) {
        choice->position = (int)position;
        return OB_OK;
    }
    choice->time = parse_iso_time(record);
    if (choice->time == OB_NO_TIME)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "record must be a position from 0 or a time in UTC such as "
                       "2019-02-06T00:40, not '%.60s'",
                       record);
    return OB_OK;
}

static int64_t distance(const ob_record_choice *choice, const ob_record_mark *mark)
{
    if (choice->time == OB_NO_TIME)
        return abs(mark->position - choice->position);
    return mark->time == OB_NO_TIME ? INT64_MAX : llabs(mark->time - choice->time);
}

void ob_record_choice_offer(ob_record_choice *choice, int64_t time, const char *fault,
                            const ob_cursor *start)
{
    const ob_record_mark mark = {choice->count++, time, fault, *start};
    if (distance(choice, &mark) == 0 && (!choice->found || choice->chosen.fault)) {
        choice->chosen = mark;
        choice->found = true;
    }
    if (!fault &&
        (!choice->any_good || distance(choice, &mark) < distance(choice, &choice->nearest_good))) {
        choice->nearest_good = mark;
        choice->any_good = true;
    }
}

ob_record_name ob_record_name_of(int position, int64_t time)
{
    ob_record_name name;
    char date[OB_TIME_TEXT];
    ob_time_format(time, date);
    if (*date)
        snprintf(name.text, sizeof name.text, "record %d (%s)", position, date);
    else
        snprintf(name.text, sizeof name.text, "record %d", position);
    return name;
}

static ob_record_name name_record(const ob_record_mark *mark)
{
    return ob_record_name_of(mark->position, mark->time);
}

ob_status ob_record_choice_check(const ob_record_choice *choice, const char *path, ob_error *error)
{
    if (choice->found && !choice->chosen.fault)
        return OB_OK;
    if (choice->count == 0)
        return OB_FAIL(error, OB_BAD_INPUT, "%s: holds a header but no record", path);
    if (choice->any_good)
        ob_error_set(error, "the nearest good one is %s", name_record(&choice->nearest_good).text);
    else
        ob_error_set(error, "no record is good");
    char time[OB_TIME_TEXT];
    ob_time_format(choice->time, time);
    if (choice->found)
        ob_error_prefix(error, "%s:%d: %s %s; ", path, choice->chosen.start.number,
                        name_record(&choice->chosen).text, choice->chosen.fault);
    else if (*time)
        ob_error_prefix(error, "%s: no record is dated %s; ", path, time);
    else
        ob_error_prefix(error, "%s: there is no record %d, as the last is %d; ", path,
                        choice->position, choice->count - 1);
    return OB_BAD_INPUT;
}
