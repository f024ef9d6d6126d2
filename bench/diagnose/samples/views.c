/* Which modes are looked at, and where each layout would have put them. */
#include "core/memory.h"
#include "diagnose/samples/strong.h"
#include "reference/sea/reference.h"

#include <stdlib.h>

/* Along an axis of wavenumbers a shift is an error of indexing, and only a few are likely. */
enum { INDEX_SHIFTS = 5, ORIENTATIONS = 16 };

static int index_shift(int choice, int n)
{
    const int shifts[INDEX_SHIFTS] = {0, n / 2, 1, n - 1, n / 2 - 1};
    return shifts[choice];
}

/* The mean and the Nyquist lines have faults of their own, which must not hide the others. */
static bool is_usable(dg_mode mode, int n)
{
    const bool touches_mean =
        (mode.n == 0 && (mode.m == 0 || mode.m == -1)) || (mode.m == 0 && mode.n == -1);
    return !touches_mean && !dg_on_nyquist(mode, dg_square(n)) && mode.n + 1 < n / 2 &&
           mode.m + 1 < n / 2;
}

/* So do the cells astride a band's edge. */
static bool is_within_band(const dg_port *port, dg_mode mode)
{
    double k_low, k_high;
    ref_band(port->golden->params, port->golden->cascade, &k_low, &k_high);
    const double radius = hypot(mode.n, mode.m);
    return (k_low == 0 || port->dk * (radius - 1) > k_low) && port->dk * (radius + 1) < k_high;
}

static void choose_modes(dg_strong *strong, bool has_edges)
{
    const dg_port *port = strong->port;
    const int n = port->input->n;
    dg_ranking ranking = {.capacity = DG_TRIPLES};
    for (int i = 0; i < n * n; i++) {
        const dg_mode mode = {i % n - n / 2, i / n - n / 2}, opposite = {-mode.n, -mode.m};
        const double power = dg_power(port->golden->h0[i]);
        if (power == 0 || dg_on_nyquist(mode, dg_square(n)))
            continue;
        if (is_usable(mode, n) && (!has_edges || is_within_band(port, mode)))
            dg_ranking_offer(&ranking, mode, power);
        if (port->space_axes != DG_ALONG_BOTH && is_usable(opposite, n) &&
            (!has_edges || is_within_band(port, opposite)))
            dg_ranking_offer(&ranking, opposite, power);
    }
    for (int i = 0; i < ranking.count; i++) {
        const dg_mode mode = ranking.modes[i];
        strong->modes[strong->mode_count++] = mode;
        strong->modes[strong->mode_count++] = (dg_mode){mode.n + 1, mode.m};
        strong->modes[strong->mode_count++] = (dg_mode){mode.n, mode.m + 1};
    }
}

static void choose_frames(dg_strong *strong)
{
    const dg_input *input = strong->port->input;
    int earliest = 0, latest = 0;
    for (int f = 1; f < input->frame_count; f++) {
        const long long age = llabs(input->frames[f].ticks);
        const long long least = llabs(input->frames[earliest].ticks);
        earliest = age > 0 && (least == 0 || age < least) ? f : earliest;
        latest = age > llabs(input->frames[latest].ticks) ? f : latest;
    }
    strong->frames[strong->frame_count++] = earliest;
    if (latest != earliest)
        strong->frames[strong->frame_count++] = latest;
    for (int f = 0; f < input->frame_count && strong->frame_count < DG_STRONG_FRAMES; f++)
        if (f != earliest && f != latest)
            strong->frames[strong->frame_count++] = f;
}

ob_status dg_strong_start(dg_strong *strong, dg_port *port, ob_error *error)
{
    const int along_x = port->space_axes & DG_ALONG_X ? 1 : INDEX_SHIFTS;
    const int along_y = port->space_axes & DG_ALONG_Y ? 1 : INDEX_SHIFTS, n = port->input->n;
    *strong = (dg_strong){.port = port, .view_count = ORIENTATIONS * along_x * along_y};
    choose_modes(strong, true);
    if (strong->mode_count == 0)
        choose_modes(strong, false);
    choose_frames(strong);
    OB_TRY(OB_ALLOCATE(strong->views, strong->view_count, error));
    for (int v = 0; v < strong->view_count; v++) {
        const int shifts = v / ORIENTATIONS;
        strong->views[v].layout = (dg_layout){
            .shift = {index_shift(shifts % along_x, n), index_shift(shifts / along_x, n)},
            .flip = {v & 1, v & 2},
            .checker = v & 4,
            .transposed = v & 8,
        };
    }
    return OB_OK;
}

const dg_view *dg_strong_view_of(const dg_strong *strong, const dg_layout *layout)
{
    const dg_view *view = strong->views;
    for (; view < strong->views + strong->view_count - 1; view++) {
        bool is_same = view->layout.checker == layout->checker &&
                       view->layout.transposed == layout->transposed;
        for (int axis = 0; axis < 2; axis++)
            is_same &= view->layout.flip[axis] == layout->flip[axis] &&
                       (strong->port->space_axes >> axis & 1 ||
                        view->layout.shift[axis] == layout->shift[axis]);
        if (is_same)
            break;
    }
    return view;
}

/* The index along one axis at which a mode lies, and the factor that restores it. */
static int locate(const dg_port *port, const dg_layout *layout, int axis, int mode,
                  double complex *factor)
{
    const int n = port->input->n;
    const bool flipped = layout->flip[axis];
    const bool alternates = dg_layout_signed_axes(port, layout) >> axis & 1;
    if (port->space_axes >> axis & 1) {
        *factor *= flipped ? dg_turn(2 * M_PI * mode / n) : 1;
        return dg_wrap((flipped ? -mode : mode) + (alternates ? n / 2 : 0), n);
    }
    const int shifted = dg_wrap(mode + n / 2 + layout->shift[axis], n);
    const int index = flipped ? n - 1 - shifted : shifted;
    *factor *= alternates && index % 2 ? -1 : 1;
    return index;
}

static void gather(const dg_strong *strong, int frame, dg_view *view)
{
    const dg_port *port = strong->port;
    const int n = port->input->n;
    for (int i = 0; i < strong->mode_count; i++) {
        double complex factor = 1;
        const int p = locate(port, &view->layout, 0, strong->modes[i].n, &factor);
        const int q = locate(port, &view->layout, 1, strong->modes[i].m, &factor);
        const double complex value = port->work[view->layout.transposed ? p * n + q : q * n + p];
        view->seen.value[frame][i] = factor * value;
        view->seen.size[frame][i] = sqrt(dg_power(value));
    }
}

ob_status dg_strong_look(dg_strong *strong, int channel, ob_error *error)
{
    dg_port *port = strong->port;
    const bool one_axis = port->space_axes == DG_ALONG_X;
    for (int f = 0; f < strong->frame_count; f++)
        for (int transposed = 0; transposed < 2; transposed++) {
            if (!transposed || one_axis)
                OB_TRY(dg_analyse(port->input->frames[strong->frames[f]].planes[channel],
                                  dg_square(port->input->n),
                                  transposed ? DG_ALONG_Y : port->space_axes, port->work, error));
            for (int v = 0; v < strong->view_count; v++)
                if (strong->views[v].layout.transposed == transposed)
                    gather(strong, f, &strong->views[v]);
        }
    return OB_OK;
}
