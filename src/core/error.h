/* Library code neither prints nor exits: it returns a status and says what to change. */
#pragma once

typedef enum {
    OB_OK = 0,
    OB_BAD_INPUT,
    OB_TOO_LARGE, /* refused before anything was allocated */
    OB_NO_MEMORY,
    OB_DEVICE_FAILED,
    OB_WRITE_FAILED,
} ob_status;

typedef struct {
    char message[2048];
} ob_error;

void ob_error_set(ob_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Puts context, such as a file and line, in front of the message. */
void ob_error_prefix(ob_error *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* A macro, so that static analysis sees which status comes back. */
#define OB_FAIL(error, status, ...) (ob_error_set((error), __VA_ARGS__), (status))

#define OB_TRY(call)                                                                               \
    do {                                                                                           \
        const ob_status tried_ = (call);                                                           \
        if (tried_ != OB_OK)                                                                       \
            return tried_;                                                                         \
    } while (0)

/* Where warnings go. A NULL sink drops them. */
typedef struct {
    void (*emit)(void *context, const char *message);
    void *context;
} ob_warnings;

void ob_warn(const ob_warnings *sink, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
