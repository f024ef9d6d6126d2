#include "core/memory.h"
#include "diagnose/samples/port.h"

/* The axes along which a right port's transform alternates in sign. The input has those signs
 * taken off where a right layout has them. */
static unsigned centred_axes(const dg_port *port)
{
    const bool is_signed =
        port->input->stage != OB_PORT_FIELDS && port->input->port.dc == OB_DC_CENTRE;
    return is_signed ? port->space_axes : 0;
}

unsigned dg_layout_signed_axes(const dg_port *port, const dg_layout *layout)
{
    const unsigned checkered = port->space_axes ? port->space_axes : DG_ALONG_BOTH;
    const bool is_misplaced = layout->transposed && centred_axes(port) == DG_ALONG_X;
    return (layout->checker ? checkered : 0) ^ (is_misplaced ? DG_ALONG_BOTH : 0);
}

int dg_layout_sign(const dg_port *port, const dg_layout *layout)
{
    int steps = 0;
    for (int axis = 0; axis < 2; axis++)
        steps += centred_axes(port) >> axis & 1 ? layout->shift[axis] + layout->flip[axis] : 0;
    return steps % 2 ? -1 : 1;
}

void dg_port_undo(dg_port *port, const dg_layout *layout, int channel, int frame)
{
    const double *stored = port->input->frames[frame].planes[channel];
    const dg_channel *named = &port->input->channels[channel];
    const int n = port->input->n, mask = n - 1;
    const unsigned signed_axes = dg_layout_signed_axes(port, layout);
#pragma omp parallel for num_threads(ob_host_cores()) if (n > DG_SMALL_N)
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++) {
            const int p = ((x + layout->shift[0]) & mask) ^ (layout->flip[0] ? mask : 0);
            const int q = ((y + layout->shift[1]) & mask) ^ (layout->flip[1] ? mask : 0);
            const int parity =
                (signed_axes & DG_ALONG_X ? p : 0) + (signed_axes & DG_ALONG_Y ? q : 0);
            const double value = stored[layout->transposed ? p * n + q : q * n + p];
            port->undone[y * n + x] = port->skips_clipped && dg_is_clipped(named, value) ? NAN
                                      : parity % 2                                       ? -value
                                                                                         : value;
        }
}
