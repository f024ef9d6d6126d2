#include "io/spectra/csv_columns.h"

#include "core/memory.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#define TURN (2 * M_PI)
#define RADIAN (180 / M_PI)

enum { KEY_SIZE = 96, SHORTEST_PREFIX = 4 };

/* Labels are compared as keys: letters and digits only, so "S(f) [m^2/Hz]" is "sfm2hz". Each row
 * lists its names and its units between bars; "||" allows no unit. The first row to fit wins. */
#define FREQUENCY "|frequency|frequencies|wavefrequency|freq|f|"
#define OMEGA "|omega|w|angularfrequency|circularfrequency|"
#define DENSITY                                                                                    \
    "|density|spectraldensity|spectralwavedensity|variancedensity|energydensity|"                  \
    "spectrum|spec|energy|dens|vadens|efth|psd|s|sf|sw|somega|sftheta|e|ef|eftheta|"
#define DIRECTION "|direction|meandirection|wavedirection|directionfrom|from|dir|theta|"
#define SPREAD "|spread|spreading|directionalspread|directionalspreading|dspr|"
#define DEGREES "||deg|degr|degree|degrees|degt|degn|"

static const struct {
    const char *names, *units;
    ob_csv_label label;
} labels[] = {
    {FREQUENCY, "||hz|hertz|1s|s1|", {OB_CSV_FREQUENCY, .scale = 1}},
    {FREQUENCY, "|rads|rads1|radsec|", {OB_CSV_FREQUENCY, .scale = 1 / TURN}},
    {OMEGA, "||rads|rads1|radsec|", {OB_CSV_FREQUENCY, .scale = 1 / TURN}},
    {"|period|waveperiod|t|",
     "||s|sec|seconds|",
     {OB_CSV_FREQUENCY, .scale = 1, .is_period = true}},
    {"|sw|somega|", "||m2s|", {OB_CSV_DENSITY, .scale = TURN}},
    {"|sf|ef|", "||m2s|", {OB_CSV_DENSITY, .scale = 1}},
    {DENSITY, "||m2s|", {OB_CSV_DENSITY, .scale = NAN}},
    {DENSITY, "|m2hz|m2hz1|", {OB_CSV_DENSITY, .scale = 1, .density = OB_CSV_PER_FREQUENCY}},
    {DENSITY,
     "|m2srad|m2srad1|m2rads|",
     {OB_CSV_DENSITY, .scale = TURN, .density = OB_CSV_PER_FREQUENCY}},
    {DENSITY,
     "|m2hzdeg|m2hzdegr|m2hzdegree|m2hz1deg1|",
     {OB_CSV_DENSITY, .scale = 1, .density = OB_CSV_PER_DIRECTION}},
    {DENSITY,
     "|m2hzrad|m2hz1rad1|",
     {OB_CSV_DENSITY, .scale = 1 / RADIAN, .density = OB_CSV_PER_DIRECTION}},
    {DENSITY,
     "|m2srad2|",
     {OB_CSV_DENSITY, .scale = TURN / RADIAN, .density = OB_CSV_PER_DIRECTION}},
    {SPREAD, DEGREES, {OB_CSV_SPREAD, .scale = 1}},
    {SPREAD, "|rad|radians|", {OB_CSV_SPREAD, .scale = RADIAN}},
    {DIRECTION, DEGREES, {OB_CSV_DIRECTION, .scale = 1}},
    {DIRECTION, "|rad|radians|", {OB_CSV_DIRECTION, .scale = RADIAN}},
};

const char *ob_csv_role_help(int role)
{
    static const char *const help[OB_CSV_ROLES] = {
        "frequency (Hz), omega (rad/s) or period (s)",
        "density (m2/Hz), (m2 s/rad), (m2/Hz/deg), (m2/Hz/rad) or (m2 s/rad2)",
        "direction (deg) or (rad), clockwise from north and coming from",
        "spread (deg) or (rad)",
    };
    return help[role];
}

/* Cyrillic, Chinese and so on, in UTF-8. A unit in such letters must not pass for none. Greek
 * symbols, punctuation and a byte-order mark mean nothing here. */
static bool starts_foreign_letter(const char *c)
{
    const unsigned char lead = (unsigned char)c[0];
    return lead >= 0xD0 && lead != 0xE2 && lead != 0xEF && ((unsigned char)c[1] & 0xC0) == 0x80;
}

static void append_key(ob_span text, char key[KEY_SIZE])
{
    size_t length = strlen(key);
    for (const char *c = text.begin; c < text.end && length < KEY_SIZE - 1; c++) {
        const ob_span rest = {c, text.end};
        if (ob_span_starts(rest, "\u00B2"))
            key[length++] = '2';
        else if (ob_span_starts(rest, "\u03C9"))
            key[length++] = 'w';
        else if (ob_span_starts(rest, "_per_") || ob_span_starts(rest, " per "))
            c += strlen("per");
        else if (ob_span_starts(rest, "_in_") || ob_span_starts(rest, " in "))
            c += strlen("in");
        else if (starts_foreign_letter(c))
            key[length++] = '?';
        else if (isalnum((unsigned char)*c))
            key[length++] = (char)tolower((unsigned char)*c);
    }
    key[length] = '\0';
}

static bool is_listed(const char *list, const char *text, size_t length)
{
    for (const char *bar = list; bar[1]; bar = strchr(bar + 1, '|'))
        if (strncmp(bar + 1, text, length) == 0 && bar[1 + length] == '|')
            return true;
    return false;
}

ob_csv_label ob_csv_read_label(ob_span name, ob_span unit)
{
    char key[KEY_SIZE] = "", unit_key[KEY_SIZE] = "";
    size_t first_word = 0;
    while (name.begin + first_word < name.end && isalnum((unsigned char)name.begin[first_word]))
        first_word++;
    append_key(name, key);
    append_key(unit, unit_key);
    /* The row of units may repeat what the name says. */
    const size_t length = strlen(key), unit_length = strlen(unit_key);
    if (length <= unit_length || strcmp(key + length - unit_length, unit_key) != 0)
        append_key(unit, key);
    ob_csv_label found = {.role = OB_CSV_ROLES};
    for (int i = 0; i < OB_COUNT(labels); i++) {
        for (size_t split = strlen(key); split > 0; split--) {
            if (!is_listed(labels[i].names, key, split))
                continue;
            if (is_listed(labels[i].units, key + split, strlen(key + split))) {
                found = labels[i].label;
                found.exact = true;
                found.has_unit = key[split] != '\0';
                return found;
            }
            if (found.role == OB_CSV_ROLES && (split >= SHORTEST_PREFIX || split == first_word))
                found.role = labels[i].label.role;
        }
    }
    return found;
}
