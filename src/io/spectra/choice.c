#include "io/spectra/choice.h"

#include "core/memory.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int64_t ob_time_from_parts(const int parts[6])
{
    const int year = parts[0] >= 100 ? parts[0] : parts[0] + (parts[0] > 30 ? 1900 : 2000);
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

static int month_named(ob_span text)
{
    static const char *const names[] = {"jan", "feb", "mar", "apr", "may", "jun",
                                        "jul", "aug", "sep", "oct", "nov", "dec"};
    for (int i = 0; i < OB_COUNT(names); i++)
        if (ob_span_starts(text, names[i]))
            return i + 1;
    return 0;
}

int64_t ob_time_parse(ob_span word, const char *pattern)
{
    static const char letters[] = "YMDhms";
    int parts[6] = {0};
    if ((size_t)(word.end - word.begin) != strlen(pattern))
        return OB_NO_TIME;
    for (; *pattern; pattern++, word.begin++) {
        const char *letter = strchr(letters, *pattern);
        const unsigned char c = (unsigned char)*word.begin;
        if (letter && isdigit(c))
            parts[letter - letters] = 10 * parts[letter - letters] + (c - '0');
        else if (*pattern == 'N')
            parts[1] = parts[1] ? parts[1] : month_named(word);
        else if (letter || isdigit(c))
            return OB_NO_TIME;
    }
    return ob_time_from_parts(parts);
}

static int64_t parse_iso_time(const char *text)
{
    static const char *const patterns[] = {"YYYY-MM-DDThh:mm:ss", "YYYY-MM-DDThh:mm",
                                           "YYYY-MM-DDThh", "YYYY-MM-DD"};
    ob_span span = {text, text + strlen(text)};
    const char *zone = strpbrk(text, "Zz+");
    if (zone) {
        const ob_span suffix = {zone, span.end};
        if (!ob_span_is(suffix, "Z") && !ob_span_is(suffix, "+00:00"))
            return OB_NO_TIME;
        span.end = zone;
    }
    /* A dash after the date starts an offset, which a pattern would take for a colon. */
    if (strrchr(text, '-') && strrchr(text, '-') - text > (long)strlen("YYYY-MM"))
        return OB_NO_TIME;
    int64_t time = OB_NO_TIME;
    for (int i = 0; i < OB_COUNT(patterns) && time == OB_NO_TIME; i++)
        time = ob_time_parse(span, patterns[i]);
    return time;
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

typedef struct {
    char text[64];
} record_name;

static record_name name_record(const ob_record_mark *mark)
{
    record_name name;
    char time[OB_TIME_TEXT];
    ob_time_format(mark->time, time);
    if (*time)
        snprintf(name.text, sizeof name.text, "record %d (%s)", mark->position, time);
    else
        snprintf(name.text, sizeof name.text, "record %d", mark->position);
    return name;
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
