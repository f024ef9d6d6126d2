/* The sizes and signs of all channels together: a checkerboard, the choppiness and a gain can each
 * negate a field. */
#include "diagnose/samples/naming.h"

typedef struct {
    const dg_port *port;
    const dg_input *input;
    const dg_outcome *outcomes;
    dg_result *result;
    int parity;     /* of the checkerboards */
    bool chop_sign; /* is wrong */
} gain_table;

static bool follows_chop(const dg_outcome *outcome)
{
    return dg_is_choppy(outcome->guess.source.content.field) && !outcome->gain_is_outside;
}

static double gain_of(const gain_table *table, const dg_outcome *outcome)
{
    const dg_layout *layout = &outcome->guess.layout;
    const bool is_signed = layout->checker && (outcome->guess.source.content.field != OB_JACOBIAN ||
                                               outcome->checker_is_inside);
    return outcome->guess.gain * (is_signed ? table->parity : dg_layout_sign(table->port, layout));
}

/* A checkerboard may start with either sign: take the one that leaves the height upright, or
 * failing a height, the first linear field. */
static int find_parity(const gain_table *table)
{
    int parity = 0;
    for (int c = 0; c < table->input->channel_count; c++) {
        const dg_hypothesis *guess = &table->outcomes[c].guess;
        const ob_field field = guess->source.content.field;
        if (!table->outcomes[c].holds || !guess->layout.checker || field == OB_JACOBIAN)
            continue;
        if (!dg_is_choppy(field))
            return guess->gain < 0 ? -1 : 1;
        parity = parity ? parity : guess->gain < 0 ? -1 : 1;
    }
    return parity ? parity : 1;
}

/* The displacements decide, or failing those their derivatives; a sign that the height shares is
 * a gain. */
static bool find_chop_sign(const gain_table *table)
{
    enum { UPRIGHT, DISPLACEMENT, DERIVATIVE, KINDS };
    int count[KINDS] = {0}, negative[KINDS] = {0};
    for (int c = 0; c < table->input->channel_count; c++) {
        const dg_outcome *outcome = &table->outcomes[c];
        if (!outcome->holds || outcome->is_hidden)
            continue;
        const int kind = !follows_chop(outcome)                                  ? UPRIGHT
                         : dg_is_derivative(outcome->guess.source.content.field) ? DERIVATIVE
                                                                                 : DISPLACEMENT;
        count[kind]++;
        negative[kind] += gain_of(table, outcome) < 0;
    }
    const int deciding = count[DISPLACEMENT] ? DISPLACEMENT : DERIVATIVE;
    return count[deciding] > 0 && negative[deciding] == count[deciding] && negative[UPRIGHT] == 0;
}

static dg_text describe_gain(const gain_table *table, const dg_outcome *outcome, double gain)
{
    const dg_outcome *height = dg_height_outcome(table->port, table->outcomes);
    const double shared = height ? fabs(height->guess.gain) : fabs(gain);
    const bool is_shared = fabs(fabs(gain) / shared - 1) < 1e-3;
    const dg_known_gain known = dg_nearest_gain(gain, table->input->n);
    const dg_text size = known.value == gain ? dg_format("%s%s", gain < 0 ? "-" : "", known.name)
                                             : dg_format("%.6g", gain);
    if (!is_shared && follows_chop(outcome))
        return dg_format("the values are %s times ours, as with a choppiness of %.4g", size.text,
                         gain / shared * table->port->golden->params->choppiness);
    if (is_shared && known.value == gain)
        return dg_format("the values are %s times ours, as when %s", size.text, known.cause);
    return dg_format("the values are %s times ours", size.text);
}

static void name_gain(const gain_table *table, int channel)
{
    const dg_outcome *outcome = &table->outcomes[channel];
    double gain = gain_of(table, outcome);
    if (table->chop_sign && follows_chop(outcome) && gain < 0) {
        dg_report(table->result, OB_FAULT_CHOP_SIGN, 1U << channel, NAN,
                  dg_format("the displacement has the opposite sign"));
        gain = -gain;
    }
    if (gain != 1)
        dg_weigh(dg_report(table->result, OB_FAULT_GAIN, 1U << channel, gain,
                           describe_gain(table, outcome, gain)),
                 pow(gain - 1, 2));
}

/* --scale acts on every channel alike. */
static void offer_scale(const gain_table *table)
{
    const dg_input *input = table->input;
    for (int i = 0; input->stage != OB_PORT_H0 && i < table->result->finding_count; i++) {
        dg_finding *finding = &table->result->findings[i];
        if (finding->fault == OB_FAULT_GAIN && finding->value > 0 &&
            finding->channels == (1U << input->channel_count) - 1)
            finding->option = dg_format("--scale %.8g", finding->value * input->port.scale);
    }
}

void dg_name_gains(const dg_port *port, const dg_outcome *outcomes, dg_result *result)
{
    gain_table table = {port, port->input, outcomes, result, 1, false};
    table.parity = find_parity(&table);
    table.chop_sign = find_chop_sign(&table);
    for (int c = 0; c < port->input->channel_count; c++)
        if (outcomes[c].holds)
            name_gain(&table, c);
    offer_scale(&table);
}
