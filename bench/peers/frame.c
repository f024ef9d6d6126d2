/* The cascades in batches, and our kernels round a library's transforms. */
#include "peers/peers.h"
#include "sea/dispersion.h"

static int live_extent(const ob_sea *sea, unsigned method, int cascade)
{
    const int live = ob_live_columns(&sea->params, cascade);
    return method & PEER_PRUNED ? (live + OB_LIVE_STEP - 1) / OB_LIVE_STEP * OB_LIVE_STEP
                                : sea->params.n / 2;
}

int peer_batches(const ob_sea *sea, unsigned method, ob_cascade_batch batches[OB_MAX_CASCADES])
{
    int count = 0;
    for (int cascade = 0; cascade < sea->params.cascades; cascade++) {
        const int live = live_extent(sea, method, cascade);
        if (count > 0 && batches[count - 1].live == live && !(method & PEER_BY_CASCADE))
            batches[count - 1].count++;
        else
            batches[count++] = (ob_cascade_batch){cascade, 1, live};
    }
    return count;
}

int peer_arrays(const ob_sea *sea)
{
    return peer_uses(sea, PEER_REAL) ? ob_packed_count(sea) : ob_packed_transforms(sea);
}

size_t peer_pitch(const ob_sea *sea)
{
    const size_t n = (size_t)sea->params.n;
    return peer_uses(sea, PEER_REAL) ? n / 2 + OB_PEER_PADDING : n;
}

static ob_program_spec program_of(const ob_sea *sea, unsigned written)
{
    if (!peer_uses(sea, PEER_REAL))
        return ob_packed_program(sea, "sea/packed.cl", written);
    ob_program_spec spec = ob_packed_program(sea, "peers/halves.cl", written);
    ob_program_define(&spec, "ARRAYS", peer_arrays(sea));
    ob_program_define(&spec, "PADDING", OB_PEER_PADDING);
    return spec;
}

ob_status peer_add_evolve(ob_sea *sea, ob_cascade_batch batch, unsigned written, ob_error *error)
{
    const ob_program_spec spec = program_of(sea, written);
    const char *kernel = peer_uses(sea, PEER_REAL) ? "evolve_halves" : "evolve_packed";
    return ob_packed_add_evolve(sea, &spec, kernel, batch, error);
}

ob_status peer_add_assemble(ob_sea *sea, ob_cascade_batch batch, unsigned written, ob_error *error)
{
    const ob_program_spec spec = program_of(sea, written);
    const char *kernel = peer_uses(sea, PEER_REAL) ? "assemble_halves" : "assemble";
    return written ? ob_packed_add_assemble(sea, &spec, kernel, batch, error) : OB_OK;
}
