/* Walks the header of netCDF's formats CDF-1, CDF-2 and CDF-5. Sizes are doubles, which do not
 * overflow. */
#include "io/netcdf/classic.h"

#include <math.h>
#include <string.h>

enum { MOST_DIMENSIONS = 1024 };

typedef struct {
    FILE *stream;
    double size;
    int count_bytes, offset_bytes;
    bool has_ended;
    double lengths[MOST_DIMENSIONS]; /* 0 for the dimension of the records */
} header;

static double read_number(header *in, int bytes)
{
    double value = 0;
    for (int i = 0; i < bytes && !in->has_ended; i++) {
        const int byte = fgetc(in->stream);
        in->has_ended = byte == EOF;
        value = 256 * value + byte;
    }
    return in->has_ended ? 0 : value;
}

static double padded(double bytes)
{
    return 4 * ceil(bytes / 4);
}

static void skip_values(header *in, int bytes_each)
{
    const double bytes = padded(read_number(in, in->count_bytes) * bytes_each);
    in->has_ended |= bytes > in->size || fseek(in->stream, (long)bytes, SEEK_CUR) != 0;
}

static int read_type_size(header *in)
{
    static const int sizes[] = {0, 1, 1, 2, 4, 4, 8, 1, 2, 4, 8, 8};
    const double type = read_number(in, 4);
    return type <= 11 ? sizes[(int)type] : 0;
}

/* Of the dimensions, the attributes or the variables that follow. */
static long read_list_length(header *in)
{
    read_number(in, 4);
    return (long)fmin(read_number(in, in->count_bytes), in->size);
}

static void skip_attributes(header *in)
{
    for (long left = read_list_length(in); left > 0 && !in->has_ended; left--) {
        skip_values(in, 1);
        skip_values(in, read_type_size(in));
    }
}

/* Where the data of the last variable ends. */
static double read_variables(header *in, double records)
{
    double fixed_end = 0, first_record_end = 0, record_bytes = 0;
    for (long left = read_list_length(in); left > 0 && !in->has_ended; left--) {
        skip_values(in, 1);
        double bytes = 1;
        bool has_records = false;
        const long rank = (long)fmin(read_number(in, in->count_bytes), in->size);
        for (long i = 0; i < rank && !in->has_ended; i++) {
            const double id = read_number(in, in->count_bytes);
            const double length = id < MOST_DIMENSIONS ? in->lengths[(int)id] : 1;
            has_records |= length == 0;
            bytes *= fmax(length, 1);
        }
        skip_attributes(in);
        bytes *= read_type_size(in);
        read_number(in, in->count_bytes);
        double *end = has_records ? &first_record_end : &fixed_end;
        *end = fmax(*end, read_number(in, in->offset_bytes) + bytes);
        /* Only the records of a lone variable have no padding. */
        if (has_records)
            record_bytes = record_bytes == 0 ? bytes : padded(record_bytes) + padded(bytes);
    }
    return fmax(fixed_end, records > 0 ? first_record_end + (records - 1) * record_bytes : 0);
}

bool ob_netcdf_is_cut_short(FILE *stream)
{
    char magic[4];
    if (fseek(stream, 0, SEEK_END) != 0)
        return false;
    header in = {stream, .size = (double)ftell(stream)};
    if (fseek(stream, 0, SEEK_SET) != 0 || fread(magic, sizeof magic, 1, stream) != 1 ||
        memcmp(magic, "CDF", 3) != 0)
        return false;
    in.count_bytes = magic[3] == 5 ? 8 : 4;
    in.offset_bytes = magic[3] == 1 ? 4 : 8;
    const double records = read_number(&in, in.count_bytes);
    const long dimensions = read_list_length(&in);
    for (long i = 0; i < dimensions && !in.has_ended; i++) {
        skip_values(&in, 1);
        in.lengths[i < MOST_DIMENSIONS ? i : MOST_DIMENSIONS - 1] =
            read_number(&in, in.count_bytes);
    }
    skip_attributes(&in);
    return read_variables(&in, records) > in.size || in.has_ended;
}
