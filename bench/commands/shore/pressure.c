/* A fixed number of sweeps that is too small gives plausible waves of the wrong speed and height.
 */
#include "commands/shore/run.h"
#include "models/shore/maker.h"

/* Shares of the pressure's rms. docs/guide/dispersive.md has what they do to the waves. */
#define WARNING_ERROR 0.03
#define FAILING_ERROR 0.3

/* Of g d^2: a pressure below this moves no wave, and may be rounding alone. */
#define LEAST_PRESSURE 1e-6

enum { TRIAL_FACTOR = 4 };

ob_status shore_run_check_pressure(shore_run_state *run, ob_error *error)
{
    const ob_shore_params *params = &run->scene->params;
    const int usual = shore_usual_sweeps(&params->grids[OB_SHORE_PARENT]);
    const int sweeps = params->dispersion.sweeps, advised = usual > 2 * sweeps ? usual : 2 * sweeps;
    double rms[2];
    OB_TRY(ob_shore_try_sweeps(run->solver->shore, TRIAL_FACTOR * usual, rms, error));
    const double depth = run->solver->inputs->scales.depth;
    const double share = rms[0] / fmax(rms[1], LEAST_PRESSURE * OB_SHORE_GRAVITY * depth * depth);
    const bool is_first = share > WARNING_ERROR && !(run->pressure_error > WARNING_ERROR);
    run->pressure_error = fmax(run->pressure_error, share);
    ob_error_set(
        error,
        "at t = %.6g s the pressure is %.3g %% from converged after %d sweeps, which makes "
        "the waves' speeds and heights wrong; add --sweeps %d",
        run->solver->clock.time, 100 * share, sweeps, advised);
    if (share > FAILING_ERROR)
        return OB_BAD_INPUT;
    if (is_first)
        ob_warn(run->call->warnings, "%s", error->message);
    return OB_OK;
}
