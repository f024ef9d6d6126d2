#include "reference/sea/philox.h"

ref_philox_block ref_philox(ref_philox_block counter, uint64_t key)
{
    uint32_t key0 = (uint32_t)key, key1 = (uint32_t)(key >> 32);
    uint32_t c0 = counter.word[0], c1 = counter.word[1], c2 = counter.word[2], c3 = counter.word[3];
    for (int round = 0; round < 10; round++) {
        const uint64_t product0 = UINT64_C(0xD2511F53) * c0, product2 = UINT64_C(0xCD9E8D57) * c2;
        c0 = (uint32_t)(product2 >> 32) ^ c1 ^ key0;
        c1 = (uint32_t)product2;
        c2 = (uint32_t)(product0 >> 32) ^ c3 ^ key1;
        c3 = (uint32_t)product0;
        key0 += 0x9E3779B9;
        key1 += 0xBB67AE85;
    }
    return (ref_philox_block){{c0, c1, c2, c3}};
}
