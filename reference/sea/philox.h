/* Philox4x32-10, the counter-based generator of Salmon, Moraes, Dror and Shaw (2011). */
#pragma once

#include <stdint.h>

typedef struct {
    uint32_t word[4];
} ref_philox_block;

/* The key's low word comes first. */
ref_philox_block ref_philox(ref_philox_block counter, uint64_t key);
