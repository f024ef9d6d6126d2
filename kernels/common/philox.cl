/* Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011): random words from a counter, with no state.
 */
#include "common/real.cl"

/* In scalars, which a CPU's compiler can then vectorise across work-items. */
INLINE uint4 philox(uint4 counter, uint2 key)
{
    uint a = counter.x, b = counter.y, c = counter.z, d = counter.w;
    UNROLL
    for (uint round = 0; round < 10; round++) {
        const ulong first = (ulong)0xD2511F53u * a, second = (ulong)0xCD9E8D57u * c;
        a = (uint)(second >> 32) ^ b ^ (key.x + round * 0x9E3779B9u);
        b = (uint)second;
        c = (uint)(first >> 32) ^ d ^ (key.y + round * 0xBB67AE85u);
        d = (uint)first;
    }
    return (uint4)(a, b, c, d);
}
