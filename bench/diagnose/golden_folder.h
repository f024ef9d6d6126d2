/* The folder that `golden` writes and `check --golden` reads.
 *
 *   README.md
 *   golden.h5                         a dump from the reference, always in our conventions
 *   cascadeC/noise                    xi_re, xi_im
 *   cascadeC/h0                       h0(k) re, im, conj h0(-k) re, im
 *   cascadeC/tT/evolved               H(k, t) re, im
 *   cascadeC/tT/rows                  H transformed along x: re, im
 *   cascadeC/tT/columns               and then along y: re, im
 *   cascadeC/tT/displacement          disp_x, disp_y, height, jacobian
 *                                     (with y up: disp_x, height, disp_z, jacobian)
 *   cascadeC/tT/slopes                slope_x, slope_y
 *   cascadeC/tT/derivatives           disp_xx, disp_yy, disp_xy
 *   cases/mode, cases/dc, cases/nyquist
 *
 * Each texture is there as .npy, .f32 and .exr: float32 of shape (y, x, channel), in the port's
 * conventions (model/conventions.h says how each stage is laid out). C counts from 0, and T is a
 * time in seconds as it was given.
 *
 * A case is such a folder itself, without noise and README, for the first tile and a hand-made h0:
 *   mode     one wave, (n, m) = (3, 1)
 *   dc       that wave and (0, 0)
 *   nyquist  that wave, (-N/2, 2) and (0, -N/2). Each field is the real part of its own transform.
 *
 * So take h0 from golden.h5, never from the scenario. ref_frame_evolve() on it gives every stage,
 * in the cases too. */
#pragma once

#include "params/conventions.h"
#include "scenario/dump/file.h"

#define GOLDEN_DUMP_NAME "golden.h5"

/* A root attribute of the cases' dumps alone: mode, dc or nyquist. */
#define GOLDEN_CASE_ATTRIBUTE "golden_case"

/* The conventions that were declared to `golden`, as root attributes port_NAME. */
void golden_write_conventions(ob_h5_writer *writer, const ob_conventions *port);

/* Ours where the dump has none. They are the fallback of those declared to `check`. */
ob_status golden_read_conventions(const ob_h5_reader *reader, ob_conventions *port,
                                  ob_error *error);
