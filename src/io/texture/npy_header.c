#include "io/texture/npy_header.h"

#include "core/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* NumPy itself loads no longer one by default. */
enum { MAX_HEADER_BYTES = 10000 };

static ob_status damaged(const char *how, ob_error *error)
{
    return OB_FAIL(error, OB_BAD_INPUT, "its npy header %s; save it again with numpy.save", how);
}

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

/* The header is a Python dictionary. Gives what follows the key's colon, or "". */
static const char *value_of(const char *text, const char *key)
{
    const char *found = strstr(text, key);
    const char *colon = found ? strchr(found, ':') : NULL;
    return colon ? skip_spaces(colon + 1) : "";
}

static ob_status parse_type(const char *text, ob_npy_header *header, ob_error *error)
{
    static const struct {
        const char *code;
        ob_sample_type type;
        int parts;
    } types[] = {
        {"f2", OB_SAMPLE_FP16, 1},   {"f4", OB_SAMPLE_FP32, 1},   {"f8", OB_SAMPLE_FP64, 1},
        {"c8", OB_SAMPLE_FP32, 2},   {"c16", OB_SAMPLE_FP64, 2},  {"u1", OB_SAMPLE_UINT8, 1},
        {"i1", OB_SAMPLE_INT8, 1},   {"u2", OB_SAMPLE_UINT16, 1}, {"i2", OB_SAMPLE_INT16, 1},
        {"u4", OB_SAMPLE_UINT32, 1}, {"i4", OB_SAMPLE_INT32, 1},  {"u8", OB_SAMPLE_UINT64, 1},
        {"i8", OB_SAMPLE_INT64, 1},
    };
    char order = 0, code[8] = "";
    if (sscanf(text, "%*1['\"]%c%7[a-zA-Z0-9]", &order, code) != 2)
        return damaged("gives no plain type as descr", error);
    for (int i = 0; i < OB_COUNT(types) && strchr("<>|", order); i++) {
        if (strcmp(code, types[i].code) != 0)
            continue;
        header->type = types[i].type;
        header->parts = types[i].parts;
        header->is_big_endian = order == '>';
        return OB_OK;
    }
    return OB_FAIL(error, OB_BAD_INPUT,
                   "its dtype is %s; save floats or integers, with a byte order", code);
}

static ob_status parse_order(const char *text, ob_npy_header *header, ob_error *error)
{
    header->is_fortran_order = strncmp(text, "True", 4) == 0;
    if (!header->is_fortran_order && strncmp(text, "False", 5) != 0)
        return damaged("gives no fortran_order", error);
    return OB_OK;
}

static ob_status parse_shape(const char *text, ob_npy_header *header, ob_error *error)
{
    if (*text != '(')
        return damaged("gives no shape", error);
    text = skip_spaces(text + 1);
    while (isdigit((unsigned char)*text)) {
        if (header->rank == OB_NPY_MAX_RANK)
            return OB_FAIL(error, OB_BAD_INPUT,
                           "it has more than %d dimensions; save one time to a file",
                           OB_NPY_MAX_RANK);
        char *end = NULL;
        header->shape[header->rank++] = strtoull(text, &end, 10);
        text = skip_spaces(end + (*end == 'L')); /* Python 2 */
        if (*text != ',')
            break;
        text = skip_spaces(text + 1);
    }
    return *text == ')' ? OB_OK : damaged("has a damaged shape", error);
}

static ob_status read_text(FILE *stream, char text[MAX_HEADER_BYTES + 1], ob_error *error)
{
    uint8_t start[8], length_bytes[4] = {0};
    if (fread(start, sizeof start, 1, stream) != 1)
        return damaged("is truncated", error);
    const int version = start[6];
    if (memcmp(start, OB_NPY_MAGIC, strlen(OB_NPY_MAGIC)) != 0 || version < 1 || version > 3)
        return damaged("is not of version 1, 2 or 3", error);
    if (fread(length_bytes, version == 1 ? 2 : 4, 1, stream) != 1)
        return damaged("is truncated", error);
    size_t length = 0;
    for (int i = 3; i >= 0; i--)
        length = length << 8 | length_bytes[i];
    if (length > MAX_HEADER_BYTES)
        return damaged("claims to be over 10000 bytes long", error);
    if (fread(text, 1, length, stream) != length)
        return damaged("is truncated", error);
    text[length] = '\0';
    return OB_OK;
}

/* In double, which no shape overflows, and which is exact for any real file. */
static ob_status check_size(const ob_npy_header *header, double held, ob_error *error)
{
    double claimed = header->parts * ob_sample_bytes(header->type);
    char shape[OB_NPY_MAX_RANK * 24] = "";
    for (int i = 0; i < header->rank; i++) {
        const size_t used = strlen(shape);
        snprintf(shape + used, sizeof shape - used, "%s%llu", i ? ", " : "", header->shape[i]);
        claimed *= (double)header->shape[i];
    }
    if (claimed == held)
        return OB_OK;
    return OB_FAIL(
        error, OB_BAD_INPUT,
        "its shape (%s) takes %.15g bytes of data, but it holds %.15g: %s; save it again", shape,
        claimed, held,
        held < claimed ? "it is truncated, or its header is wrong"
                       : "its header is wrong, or more was appended");
}

ob_status ob_npy_header_read(FILE *stream, uint64_t size, ob_npy_header *header, ob_error *error)
{
    char text[MAX_HEADER_BYTES + 1];
    *header = (ob_npy_header){.shape = {1, 1, 1, 1}};
    OB_TRY(read_text(stream, text, error));
    OB_TRY(parse_type(value_of(text, "descr"), header, error));
    OB_TRY(parse_order(value_of(text, "fortran_order"), header, error));
    OB_TRY(parse_shape(value_of(text, "shape"), header, error));
    return check_size(header, (double)size - (double)ftell(stream), error);
}
