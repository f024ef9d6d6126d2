#include "io/spectra/foreign.h"

#include "core/memory.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

/* In a line of Python, @ stands for the file's path, and @.nc for that with another ending. */
#define WAVESPECTRA(call) "import wavespectra; wavespectra." call ".efth.to_netcdf(@.nc)"
#define UNPACK(module)                                                                             \
    "import pathlib, " module "; pathlib.Path(@.out).write_bytes(" module ".open(@).read())"

#define ANYWHERE (-1)
#define MARK(text) text, sizeof(text) - 1

static const struct {
    const char *mark;
    size_t length;
    int offset;
    const char *kind, *line;
} formats[] = {
    {MARK("GRIB"), 0, "GRIB",
     "import cfgrib; cfgrib.open_dataset(@, indexpath='').to_netcdf(@.nc)"},
    {MARK("MATLAB 5.0"), 0, "a MAT file, as XWaves writes", WAVESPECTRA("read_xwaves(@)")},
    {MARK("BZh9"), 0, "packed with bzip2", UNPACK("bz2")},
    {MARK("\3757zXZ"), 0, "packed with xz", UNPACK("lzma")},
    {MARK("ustar"), 257, "a tar archive",
     "import shutil; shutil.unpack_archive(@, @.files, 'tar')"},
    {MARK("xl/work"), ANYWHERE, "an Excel workbook",
     "import pandas; pandas.read_excel(@, header=None).to_csv(@.csv, header=False, index=False)"},
    {MARK("PK\3\4"), 0, "a zip archive", "import shutil; shutil.unpack_archive(@, @.files, 'zip')"},
    {MARK("varianceDensity_0"), ANYWHERE, "a Spotter buoy's CSV",
     WAVESPECTRA("read_spotter(@, 'csv')")},
    {MARK("\"spotterId\""), ANYWHERE, "a Spotter buoy's JSON",
     WAVESPECTRA("read_spotter(@, 'json')")},
    {MARK("\"frequencyData\""), ANYWHERE, "a Spotter buoy's JSON",
     WAVESPECTRA("read_spotter(@, 'json')")},
    {MARK("\"coords\""), ANYWHERE, "wavespectra's JSON", WAVESPECTRA("read_json(@)")},
    {MARK("TRIAXYS BUOY"), ANYWHERE, "a Triaxys buoy's report", WAVESPECTRA("read_triaxys([@])")},
    {MARK("$PNOR"), ANYWHERE, "a Nortek AWAC's NMEA", WAVESPECTRA("read_awac(@)")},
    {MARK("Rows [Hz]"), ANYWHERE, "an Obscape buoy's CSV", WAVESPECTRA("read_obscape([@])")},
    {MARK("\nnfreqs,"), ANYWHERE, "an Octopus forecast", WAVESPECTRA("read_octopus(@)")},
    {MARK("NumFreq NumDir"), ANYWHERE, "a FUNWAVE spectrum", WAVESPECTRA("read_funwave(@)")},
    {MARK("- NumFreq"), ANYWHERE, "a FUNWAVE list of waves", WAVESPECTRA("read_funwave_new(@)")},
    {MARK("'WAVEWATCH III SPECTRA'"), ANYWHERE, "WAVEWATCH III's text",
     WAVESPECTRA("read_ww3_station(@)")},
};

void ob_file_start_read(const char *path, ob_file_start *start)
{
    struct stat status;
    gzFile file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? gzopen(path, "rbe") : NULL;
    start->size = file ? gzfread(start->bytes, 1, sizeof start->bytes, file) : 0;
    start->is_gzipped = file && !gzdirect(file);
    gzclose(file);
}

static bool has_mark(const ob_file_start *start, const char *mark, size_t length, int offset)
{
    if (offset == ANYWHERE)
        return memmem(start->bytes, start->size, mark, length) != NULL;
    return start->size >= offset + length && memcmp(start->bytes + offset, mark, length) == 0;
}

bool ob_file_start_is_netcdf(const ob_file_start *start)
{
    return has_mark(start, MARK("CDF\1"), 0) || has_mark(start, MARK("CDF\2"), 0) ||
           has_mark(start, MARK("CDF\5"), 0) || has_mark(start, MARK("\211HDF"), 0);
}

/* Inside the quotes of a Python string. */
static void write_escaped(const char *text, size_t length, FILE *out)
{
    for (const char *c = text; c < text + length; c++)
        if (*c == '\'' || *c == '\\' || (unsigned char)*c < ' ')
            fprintf(out, "\\x%02x", (unsigned char)*c);
        else
            fputc(*c, out);
}

static ob_status refuse(const char *path, const char *cause, const char *line, ob_error *error)
{
    char python[sizeof error->message] = "";
    FILE *out = fmemopen(python, sizeof python - 1, "w");
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    for (; out && *line; line++) {
        if (*line != '@') {
            fputc(*line, out);
            continue;
        }
        const int ending = (int)strcspn(line + 1, ",)]");
        fputc('\'', out);
        write_escaped(path, length, out);
        fprintf(out, "%.*s'", ending, line + 1);
        line += ending;
    }
    if (out)
        fclose(out);
    return OB_FAIL(error, OB_BAD_INPUT,
                   "%s: %s. Give the file that this line of Python writes:\n    %s", path, cause,
                   python);
}

static ob_status refuse_kind(const char *path, const char *kind, const char *line, ob_error *error)
{
    char cause[128];
    snprintf(cause, sizeof cause, "it is %s", kind);
    return refuse(path, cause, line, error);
}

ob_status ob_foreign_for_wavespectra(const char *path, const char *kind, const char *reader,
                                     ob_error *error)
{
    /* These readers convert the axes and the density, and may leave their old units on them. */
    char line[256];
    snprintf(
        line, sizeof line,
        "import wavespectra; e = wavespectra.%s(@).efth; [e[d].attrs.clear() for d in e.dims]; "
        "e.assign_attrs(units='m2 s degree-1').to_netcdf(@.nc)",
        reader);
    return refuse_kind(path, kind, line, error);
}

ob_status ob_foreign_for_selection(const char *path, const char *dimension, size_t length,
                                   ob_error *error)
{
    char cause[400], line[400];
    snprintf(cause, sizeof cause, "it has %zu spectra along %s, which is neither time nor place",
             length, dimension);
    if (strpbrk(dimension, "'\\@"))
        return OB_FAIL(error, OB_BAD_INPUT, "%s: %s; keep one", path, cause);
    snprintf(line, sizeof line,
             "import xarray; xarray.open_dataset(@).isel({'%s': 0}).to_netcdf(@.nc)", dimension);
    return refuse(path, cause, line, error);
}

static bool is_zarr(const char *path)
{
    static const char *const marks[] = {".zgroup", ".zmetadata", "zarr.json"};
    bool found = false;
    for (int i = 0; i < OB_COUNT(marks); i++) {
        char name[PATH_MAX];
        snprintf(name, sizeof name, "%s/%s", path, marks[i]);
        found |= access(name, F_OK) == 0;
    }
    return found;
}

void ob_foreign_explain(const char *path, const ob_file_start *start, ob_error *error)
{
    int found = 0;
    while (found < OB_COUNT(formats) &&
           !has_mark(start, formats[found].mark, formats[found].length, formats[found].offset))
        found++;
    const bool is_known = found < OB_COUNT(formats);
    const char *ending = strrchr(path, '.');
    if (start->is_gzipped && (is_known || ob_file_start_is_netcdf(start)))
        refuse_kind(path, "packed with gzip, which is undone only for NDBC, SWAN and CSV files",
                    UNPACK("gzip"), error);
    else if (is_known)
        refuse_kind(path, formats[found].kind, formats[found].line, error);
    else if (start->size > 0 && ending && strcasecmp(ending, ".spt") == 0)
        ob_foreign_for_wavespectra(path,
                                   "a Datawell buoy's spectrum, whose name must stay BUOY}TIME.spt",
                                   "read_datawell", error);
    else if (is_zarr(path))
        refuse_kind(path, "a Zarr store",
                    "import xarray; xarray.open_zarr(@).drop_encoding().to_netcdf(@.nc)", error);
    else if (has_mark(start, MARK("TPAR"), 0))
        ob_error_set(error,
                     "%s: it is SWAN's TPAR, which holds no spectrum: give a line's height, period "
                     "and direction as hs, tp and from",
                     path);
    else if (start->size == 0 && strstr(path, "://"))
        ob_error_set(error, "%s: only local files are read; download it first", path);
}
