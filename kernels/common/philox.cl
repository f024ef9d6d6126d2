/* Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011): random words from a counter, with no state.
 */

static uint4 philox(uint4 counter, uint2 key)
{
    for (int round = 0; round < 10; round++) {
        const ulong first = (ulong)0xD2511F53u * counter.x, second = (ulong)0xCD9E8D57u * counter.z;
        counter = (uint4)((uint)(second >> 32) ^ counter.y ^ key.x, (uint)second,
                          (uint)(first >> 32) ^ counter.w ^ key.y, (uint)first);
        key += (uint2)(0x9E3779B9u, 0xBB67AE85u);
    }
    return counter;
}
