/* Expressions, and the header with which an engine fills its own uniforms. */
#include "core/memory.h"
#include "pipeline/expression.h"
#include "pipeline/sea_state.h"
#include "support/test.h"

static const struct {
    const char *text;
    double value;
} sums[] = {
    {"1 + 2*3 - 4/8", 6.5}, {"N/2/4", 8},        {"10 - 3 - 2", 5},
    {"-2^2", -4},           {"2^3^2", 512},      {"2^-1*4", 2},
    {"(N + 1) % 8", 1},     {"log2(N) - -1", 7}, {"ceil(N/48) + floor(1.9)", 3},
    {"min(N, 3*N)", 64},    {"max(4, N/64)", 4}, {" tile( N - 63 ) ", 96},
};

static const struct {
    const char *text, *message;
} mistakes[] = {
    {"", "expected a number or a name at the end"},
    {"N N", "expected an operator before \"N\""},
    {"(N", "expected ')'"},
    {"min(N)", "expected ','"},
    {"1/(N - 64)", "not finite"},
    {"tile(3)", "tile(3) is not known"},
    {"CASCADE", "did you mean CASCADES?"},
    {"((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((1", "nested too deeply"},
};

static ob_status evaluate(const char *text, double *value, ob_error *error)
{
    json_t *scope = json_pack("{si si si}", "N", 64, "CASCADES", 2, "tile(1)", 96);
    const ob_status status = ob_expression_evaluate(text, scope, value, error);
    json_decref(scope);
    return status;
}

START_TEST(an_expression_has_its_value)
{
    ob_error error;
    double value = NAN;
    ASSERT_OK(evaluate(sums[_i].text, &value, &error));
    ck_assert_double_eq(value, sums[_i].value);
}

START_TEST(a_mistake_is_named)
{
    ob_error error;
    double value = NAN;
    ck_assert_int_eq(evaluate(mistakes[_i].text, &value, &error), OB_BAD_INPUT);
    ck_assert_msg(strstr(error.message, mistakes[_i].message), "%s", error.message);
}

/* The scenario's block is the one that the shaders' tests hold to the reference. */
START_TEST(an_engine_gets_the_scenarios_block)
{
    ob_error error;
    ob_sea_params sea = ob_sea_params_default();
    ocean_state state = ocean_default_state(sea.n);
    sea.systems[0].hs = 2.5;
    sea.systems[0].tp = 8;
    sea.systems[0].gamma = 1 + 3 * _i;
    sea.systems[0].from = 200;
    state.depth = sea.depth = _i == 1 ? 7 : INFINITY;
    state.systems[0] = ocean_jonswap(&state, 2.5, 8, sea.systems[0].gamma, 200);

    ocean_sea_block own, expected;
    ocean_fill_sea(&state, &own);
    ASSERT_OK(ob_shader_sea(&sea, &expected, &error));
    for (int cascade = 0; cascade < sea.cascades; cascade++) {
        ocean_system_block *system = &own.systems[cascade][0];
        ASSERT_NEAR(system->level / expected.systems[cascade][0].level, 1, 2e-7);
        system->level = expected.systems[cascade][0].level;
    }
    ck_assert_mem_eq(&own, &expected, sizeof own);
}

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, an_expression_has_its_value, 0, OB_COUNT(sums));
    tcase_add_loop_test(tests, a_mistake_is_named, 0, OB_COUNT(mistakes));
    tcase_add_loop_test(tests, an_engine_gets_the_scenarios_block, 0, 3);
}
