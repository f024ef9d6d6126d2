#pragma once

#include <stddef.h>
#include <stdint.h>

/* Tells whether two arrays had the same bits without keeping the first. A change to one word always
 * shows. `bytes` is a multiple of 8. */
uint64_t ob_digest(const void *data, size_t bytes);
