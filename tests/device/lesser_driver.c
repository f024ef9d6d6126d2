/* Preloaded into the program, this makes the OpenCL driver a lesser one, as the environment says:
 *
 *   KERNEL_GROUP_LIMIT=N    no kernel runs in groups of more than N work-items
 *   ERROR_SIGN=1 or -1      fp32 functions and division err that way as far as OpenCL 1.2 allows
 *   EXIT_IN_BUILD=NAME      the compiler ends the process at a source with that word, as LLVM does
 *                           when it cannot write to its cache */
#include <CL/cl.h>
#include <ctype.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

static size_t group_limit(void)
{
    const char *limit = getenv("KERNEL_GROUP_LIMIT");
    return limit ? strtoul(limit, NULL, 10) : SIZE_MAX;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info name, size_t size, void *value,
                                size_t *size_ret)
{
    const cl_int result =
        REAL(clGetKernelWorkGroupInfo)(kernel, device, name, size, value, size_ret);
    if (name == CL_KERNEL_WORK_GROUP_SIZE && value && *(size_t *)value > group_limit())
        *(size_t *)value = group_limit();
    return result;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dim,
                              const size_t *offset, const size_t *global, const size_t *local,
                              cl_uint num_events, const cl_event *wait_list, cl_event *event)
{
    if (local && local[0] > group_limit())
        return CL_INVALID_WORK_GROUP_SIZE;
    return REAL(clEnqueueNDRangeKernel)(queue, kernel, dim, offset, global, local, num_events,
                                        wait_list, event);
}

/* The limits in ulps of the specification's section 7.4. */
static const struct {
    const char *name;
    int ulps;
} limits[] = {
    {"sqrt", 3},      {"rsqrt", 2}, {"cbrt", 2},  {"hypot", 4}, {"exp", 3},   {"exp2", 3},
    {"exp10", 3},     {"expm1", 3}, {"log", 3},   {"log2", 3},  {"log10", 3}, {"log1p", 2},
    {"pow", 16},      {"pown", 16}, {"powr", 16}, {"sin", 4},   {"cos", 4},   {"tan", 5},
    {"sinpi", 4},     {"cospi", 4}, {"asin", 4},  {"acos", 4},  {"atan", 5},  {"atan2", 6},
    {"sinh", 4},      {"cosh", 4},  {"tanh", 5},  {"erf", 16},  {"erfc", 16}, {"length", 3},
    {"normalize", 4},
};

/* Zeros, infinities and NaN stay, and so does 1, which the specification asks of many a case. */
static const char skewing[] =
    "#define SKEW(T, I) static __attribute__((overloadable)) T skewed(T x, int ulps) "
    "{ return isnormal(x) && fabs(x) != 1 ? as_##T(as_##I(x) + ulps) : x; }\n"
    "SKEW(float, int) SKEW(float2, int2) SKEW(float3, int3) SKEW(float4, int4) SKEW(float8, "
    "int8)\n";

static const char *past_brackets(const char *c)
{
    for (int depth = 0; *c; c++)
        if ((depth += (*c == '(' || *c == '[') - (*c == ')' || *c == ']')) == 0)
            return c + 1;
    return c;
}

static const char *past_operand(const char *c)
{
    const int is_number = isdigit(*c);
    for (;;) {
        if (*c == '(' || *c == '[')
            c = past_brackets(c);
        else if (*c == '-' && (c[1] == '>' || (is_number && strchr("ep", c[-1]))))
            c += 2;
        else if (isalnum(*c) || *c == '_' || *c == '.')
            c++;
        else
            return c;
    }
}

static int ulps_of_call(const char *c)
{
    for (size_t i = 0; !isalnum(c[-1]) && c[-1] != '_' && i < sizeof limits / sizeof *limits; i++)
        if (strncmp(c, limits[i].name, strlen(limits[i].name)) == 0 &&
            c[strlen(limits[i].name)] == '(')
            return limits[i].ulps;
    return 0;
}

/* A divisor is scaled by a factor that is 1 as an integer, and else moves the quotient by one to
 * two ulps before its rounding, of the 2.5 allowed. */
// NOLINTNEXTLINE(misc-no-recursion): expressions nest
static void write_skewed(FILE *out, const char *c, const char *end, int sign)
{
    while (c < end) {
        const char *next = c + 1;
        if (strncmp(c, "/*", 2) == 0) {
            next = strstr(c, "*/") + 2;
            fwrite(c, 1, (size_t)(next - c), out);
        } else if (*c == '/' && isspace(c[1]) && c[1 + strspn(c + 1, " \n")] != '\\') {
            c += 1 + strspn(c + 1, " \n");
            next = past_operand(c + (*c == '-' || *c == '*'));
            fputs("/ (", out);
            write_skewed(out, c, next, sign);
            fprintf(out, " * (1 - %d * ((__typeof__(%.*s))0x1p-23f)))", sign, (int)(next - c), c);
        } else if (ulps_of_call(c)) {
            const char *arguments = strchr(c, '(');
            next = past_brackets(arguments);
            fprintf(out, "skewed(%.*s", (int)(arguments - c), c);
            write_skewed(out, arguments, next, sign);
            fprintf(out, ", %d)", sign * ulps_of_call(c));
        } else {
            fputc(*c, out);
        }
        c = next;
    }
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret)
{
    const char *fatal = getenv("EXIT_IN_BUILD"), *sign = getenv("ERROR_SIGN");
    if (fatal && strstr(*strings, fatal)) {
        exit(1);
    }
    if (!sign)
        return REAL(clCreateProgramWithSource)(context, count, strings, lengths, errcode_ret);
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    fputs(skewing, out);
    write_skewed(out, *strings, strchr(*strings, '\0'), (int)strtol(sign, NULL, 10));
    fclose(out);
    cl_program program =
        REAL(clCreateProgramWithSource)(context, 1, (const char **)&text, NULL, errcode_ret);
    free(text);
    return program;
}
