/* A port's own h0 or H, judged through the height that it stands for. */
#include "core/memory.h"
#include "diagnose/physics/survey.h"

#include <stdlib.h>

/* Between two frames that show which way h0's waves run: half a radian for the shortest. */
#define PHASE_STEP 0.5

/* Joins two channels into centred modes. False if the input lacks either. */
static bool join_parts(const dg_input *input, int frame, bool mirrored, double complex *modes)
{
    const double *parts[2] = {NULL, NULL};
    for (int c = 0; c < input->channel_count; c++)
        if (input->channels[c].content.mirrored == mirrored)
            parts[input->channels[c].content.imaginary] = input->frames[frame].planes[c];
    for (int i = 0; parts[0] && parts[1] && i < input->n * input->n; i++)
        modes[i] = isfinite(parts[0][i] + parts[1][i]) ? CMPLX(parts[0][i], parts[1][i]) : 0;
    return parts[0] && parts[1];
}

static int opposite(int i, int n, int slip)
{
    return dg_wrap(n - slip - i / n, n) * n + dg_wrap(n - slip - i % n, n);
}

/* The share by which `second` is not the conjugate of `first` at the opposite cell. */
static double asymmetry(const double complex *first, const double complex *second, int n, int slip)
{
    double left = 0, size = 0;
    for (int i = n; i < n * n; i++) {
        left += i % n ? dg_power(second[i] - conj(first[opposite(i, n, slip)])) : 0;
        size += dg_power(first[i]) + dg_power(second[i]);
    }
    return left / size;
}

static void judge_mirror(const dg_input *input, const double complex *first,
                         const double complex *second, dg_result *result)
{
    const double share = asymmetry(first, second, input->n, 0);
    const unsigned channels = (1U << input->channel_count) - 1;
    for (int c = 2; c < input->channel_count; c++)
        result->channels[c].verdict = DG_AGREES;
    if (!(share > 1e-6))
        return;
    if (asymmetry(first, second, input->n, 1) < 1e-3 * share)
        dg_report(result, OB_FAULT_MIRROR_INDEX, channels, NAN,
                  dg_format("-k is read at N - 1 - j on both axes"));
    else
        dg_weigh(dg_report(result, OB_FAULT_NOT_HERMITIAN, channels, sqrt(share),
                           dg_format(first == second
                                         ? "H(-k) is not conj H(k)"
                                         : "the second pair of channels is not conj h0(-k)")),
                 share);
}

static ob_status fill_frames(const dg_input *spectra, const dg_claim *claim, double complex *planes,
                             dg_input *height, dg_result *result, ob_error *error)
{
    const int n = spectra->n;
    const bool is_h0 = spectra->stage == OB_PORT_H0;
    const ref_water water = ref_water_of(claim->sea);
    const dg_grid grid = {dg_square(n),
                          .dk = {2 * M_PI / spectra->tile[0], 2 * M_PI / spectra->tile[1]}};
    const double step = PHASE_STEP / ref_omega(&water, dg_nyquist_wavenumber(&grid));
    double complex *given = planes, *work = planes + n * n;
    for (int f = 0; f < height->frame_count; f++) {
        dg_frame *frame = &height->frames[f];
        if (!join_parts(spectra, is_h0 ? 0 : f, false, given))
            return OB_FAIL(error, OB_BAD_INPUT, "--channels: name both re and im");
        if (!is_h0 || (f == 0 && join_parts(spectra, 0, true, work)))
            judge_mirror(spectra, given, is_h0 ? work : given, result);
        frame->ticks = is_h0 ? f * llround(step * OB_TICKS_PER_SECOND) : spectra->frames[f].ticks;
        for (int i = 0; i < n * n; i++) {
            const dg_mode mode = {i % n - n / 2, i / n - n / 2};
            const double omega = ref_looped_omega(ref_omega(&water, dg_wavenumber(&grid, mode)),
                                                  claim->sea->loop_period);
            work[dg_index_of(grid.shape, mode)] =
                given[i] *
                (is_h0 ? 2 * spectra->port.scale * dg_turn(-omega * dg_frame_seconds(height, f))
                       : 1);
        }
        OB_TRY(dg_transform(work, grid.shape, DG_ALONG_BOTH, DG_INVERSE, error));
        OB_TRY(OB_ALLOCATE(frame->planes[0], (size_t)n * n, error));
        for (int i = 0; i < n * n; i++)
            frame->planes[0][i] = creal(work[i]);
    }
    return OB_OK;
}

ob_status dg_synthesise_height(const dg_input *spectra, const dg_claim *claim, dg_input *height,
                               dg_result *result, ob_error *error)
{
    const int frames = spectra->stage == OB_PORT_H0 ? 2 : spectra->frame_count;
    for (int c = 0; c < spectra->channel_count; c++)
        dg_screen_channel(spectra, c, result);
    *height = (dg_input){.n = spectra->n,
                         .tile = {spectra->tile[0], spectra->tile[1]},
                         .stage = OB_PORT_FIELDS,
                         .port = spectra->port,
                         .channel_count = 1,
                         .channels = {{"height", .format = OB_FORMAT_FP32}}};
    OB_TRY(OB_ALLOCATE(height->frames, frames, error));
    height->frame_count = frames;
    double complex *planes;
    OB_TRY(OB_ALLOCATE(planes, (size_t)2 * spectra->n * spectra->n, error));
    const ob_status status = fill_frames(spectra, claim, planes, height, result, error);
    free(planes);
    return status;
}
