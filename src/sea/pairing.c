#include "sea/pairing.h"

#include "core/memory.h"

#include <stddef.h>

/* Each even field, with the odd one that is its derivative along x or has it for one. */
static const struct {
    int even_field, odd_field;
} natural_pairs[] = {{HEIGHT, SLOPE_X}, {DISP_XX, DISP_X}, {DISP_YY, NO_FIELD}, {DISP_XY, DISP_Y}};

static bool holds(unsigned set, int field)
{
    return field != NO_FIELD && set >> field & 1;
}

/* Removes the first field from a set, and returns it. */
static int take(unsigned *set)
{
    const int field = *set ? __builtin_ctz(*set) : NO_FIELD;
    *set &= *set - 1;
    return field;
}

int ob_pair_base(const field_pair *pair)
{
    if (pair->even_field == NO_FIELD)
        return pair->odd_field;
    if (pair->odd_field == NO_FIELD)
        return pair->even_field;
    for (int i = 0; i < OB_COUNT(natural_pairs); i++)
        if (pair->even_field == natural_pairs[i].even_field &&
            pair->odd_field == natural_pairs[i].odd_field)
            return pair->even_field == HEIGHT ? HEIGHT : pair->odd_field;
    return NO_FIELD;
}

static void add_pair(ob_pairing *pairing, int even_field, int odd_field)
{
    field_pair *pair = &pairing->pairs[pairing->pair_count++];
    *pair = (field_pair){even_field, odd_field, pairing->plane_count, pairing->plane_count};
    pair->west_plane += ob_pair_base(pair) == NO_FIELD;
    pairing->plane_count = pair->west_plane + 1;
}

ob_pairing ob_pairing_choose(unsigned fields)
{
    const unsigned wanted = ob_fields_transformed(fields);
    unsigned single = wanted & (1 << DISP_X | 1 << DISP_Y | 1 << SLOPE_X | 1 << SLOPE_Y);
    for (int i = 0; i < OB_COUNT(natural_pairs); i++)
        if (holds(wanted, natural_pairs[i].even_field) && holds(wanted, natural_pairs[i].odd_field))
            single &= ~(1U << natural_pairs[i].odd_field);

    ob_pairing pairing = {0};
    for (int i = 0; i < OB_COUNT(natural_pairs); i++) {
        const int even = natural_pairs[i].even_field, odd = natural_pairs[i].odd_field;
        if (holds(wanted, even))
            add_pair(&pairing, even, holds(wanted, odd) ? odd : take(&single));
    }
    while (single)
        add_pair(&pairing, NO_FIELD, take(&single));
    return pairing;
}

static double gain_of(const double *gains, int field)
{
    return field == NO_FIELD ? 0 : gains[field];
}

fused_terms ob_pairing_terms(const ob_pairing *pairing, const ob_field_gains *gains, double scale)
{
    fused_terms terms = {0};
    for (int i = 0; i < pairing->pair_count; i++) {
        const field_pair *pair = &pairing->pairs[i];
        const double even = gain_of(gains->in, pair->even_field),
                     odd = gain_of(gains->in, pair->odd_field);
        double *east = terms.shares[pair->east_plane], *west = terms.shares[pair->west_plane];
        row_terms *row = &terms.rows[i];
        *row = (row_terms){1 / scale, 0, 1, gain_of(gains->out, pair->even_field),
                           gain_of(gains->out, pair->odd_field)};
        const int base = ob_pair_base(pair);
        if (base == NO_FIELD) {
            east[pair->even_field] = west[pair->even_field] = even * scale;
            east[pair->odd_field] = -odd * scale;
            west[pair->odd_field] = odd * scale;
            continue;
        }
        const bool is_odd = base == pair->odd_field;
        /* A field can underflow to nothing while its derivative does not. */
        const double derivative = is_odd ? even : odd,
                     own = gains->in[base] > 0 ? gains->in[base] : derivative;
        east[base] = own * scale;
        row->n = own > 0 ? -derivative / own / scale : 0;
        row->one *= is_odd ? -1 : 1;
        row->west_sign = is_odd ? -1 : 1;
    }
    return terms;
}
