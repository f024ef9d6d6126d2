#include "norms/digest.h"

#include <string.h>

#define ODD_MIXER UINT64_C(0x9e3779b97f4a7c15)

uint64_t ob_digest(const void *data, size_t bytes)
{
    uint64_t sum = 0;
#pragma omp parallel for reduction(+ : sum) if (bytes >= 1 << 18)
    for (size_t offset = 0; offset < bytes; offset += sizeof sum) {
        uint64_t word = 0;
        memcpy(&word, (const char *)data + offset, sizeof word);
        word = (word ^ word >> 32) * ODD_MIXER + offset;
        sum += (word ^ word >> 29) * ODD_MIXER;
    }
    return sum;
}
