/* A sweep verifies only the method that was fastest, so here each is imposed. */
#include "peers/peers.h"
#include "sea/fixture.h"

#include <string.h>

/* Two batches: the first cascade has 7 live columns of 16, and the second has them all. It is
 * the sea of test_peers.py, so that the two share their kernels. */
static ob_sea_params split_sea(void)
{
    ob_sea_params params = fixture_params();
    params.cascades = 2;
    params.band_edge = 1.2;
    return params;
}

/* Leaves five fields to transform, of which two are needed for the Jacobian alone. */
enum {
    ODD_SET = 1 << OB_HEIGHT | 1 << OB_DISP_X | 1 << OB_SLOPE_Y | 1 << OB_DISP_XX | 1 << OB_DISP_XY
};

static const struct {
    const char *name;
    unsigned method;
    ob_storage storage;
    unsigned left_out;
} imposed[] = {
    {"vkfft", .method = PEER_TABLE | PEER_PRUNED},
    {"vkfft", .method = PEER_TABLE | PEER_PRUNED | PEER_REAL},
    {"vkfft", .method = PEER_TABLE | PEER_PRUNED | PEER_REAL | PEER_BY_CASCADE,
     .storage = OB_STORAGE_FP16, .left_out = ODD_SET},
    {"cufft-transforms", .method = PEER_PRUNED},
    {"cufft-transforms", .method = PEER_PRUNED | PEER_OUT_OF_PLACE | PEER_COLUMNS_FIRST},
    {"cufft-transforms", .method = PEER_REAL},
    {"cufft-transforms", .method = PEER_REAL | PEER_OUT_OF_PLACE | PEER_BY_CASCADE,
     .left_out = ODD_SET},
    {.name = "fftw"},
    {"fftw", .storage = OB_STORAGE_FP16},
    {"fftw", .left_out = ODD_SET},
    {"fftw", .method = PEER_STREAMED_FIELDS | PEER_STREAMED_BETWEEN},
    {"fftw", .method = PEER_STREAMED_FIELDS, .storage = OB_STORAGE_FP16, .left_out = ODD_SET},
};

TEST(each_method_verifies)
{
    const ob_sea_params params = split_sea();
    for (size_t i = 0; i < sizeof imposed / sizeof *imposed; i++) {
        const ob_run run = {.storage = imposed[i].storage, .left_out = imposed[i].left_out};
        const ob_sea_peer *available[MAX_PEERS];
        for (int j = peers_available(fixture_device(), &run, NULL, available); j-- > 0;) {
            peer fixed = *(const peer *)available[j];
            fixed.on_cpu = fixed.on_gpu = (peer_search){.first = imposed[i].method};
            if (strcmp(fixed.pipeline.name, imposed[i].name) == 0)
                assert_verifies(&params, (ob_sea_config){run, .peer = &fixed.pipeline}, "1.5");
        }
    }
}
END_TEST

TEST(only_a_pruned_cascade_leaves_the_batch)
{
    ob_sea sea = {.params = ob_sea_params_default()};
    ob_cascade_batch batches[OB_MAX_CASCADES];
    /* The default bands end 32 columns out, and the 33rd reaches into them. */
    const ob_cascade_batch pruned[] = {{0, 2, 40}, {2, 1, 128}}, whole = {0, 3, 128};
    ck_assert_int_eq(peer_batches(&sea, PEER_PRUNED, batches), 2);
    ck_assert_mem_eq(batches, pruned, sizeof pruned);
    ck_assert_int_eq(peer_batches(&sea, PEER_BY_CASCADE, batches), 3);
    sea.params.bands = OB_BANDS_OVERLAP;
    ck_assert_int_eq(peer_batches(&sea, PEER_PRUNED, batches), 1);
    ck_assert_mem_eq(batches, &whole, sizeof whole);
}
END_TEST
