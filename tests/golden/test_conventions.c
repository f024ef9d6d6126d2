#include "params/conventions.h"
#include "support/test.h"

enum { N = 16 };

START_TEST(from_port_undoes_to_port)
{
    const ob_conventions port = {.scale = 4, .flip_y = _i & 1, .dc = _i >> 1 & 1};
    const ob_port_stage stage = _i >> 2;
    double plane[N * N];
    for (int i = 0; i < N * N; i++)
        plane[i] = i + 1;
    ob_conventions_to_port(&port, stage, OB_HEIGHT, N, plane);
    double sum = 0;
    for (int i = 0; i < N * N; i++)
        sum += fabs(plane[i]);
    ASSERT_NEAR(sum, (stage > OB_PORT_H0 ? 4 : 1) * 32896, 0);
    ob_conventions_from_port(&port, stage, OB_HEIGHT, N, plane);
    for (int i = 0; i < N * N; i++)
        ASSERT_NEAR(plane[i], i + 1, 0);
}
END_TEST

START_TEST(what_is_declared_beats_the_fallback)
{
    const ob_conventions folder = {OB_UP_Y, OB_TIME_PLUS, 2, true, OB_DC_CORNER, false, false};
    ob_conventions declared = OB_CONVENTIONS_UNDECLARED;
    declared.time_sign = OB_TIME_MINUS;
    const ob_conventions port = ob_conventions_resolve(&declared, &folder);
    ck_assert(port.scale == 2 && port.flip_y && port.dc == OB_DC_CORNER);
    ck_assert_int_eq(ob_conventions_ticks(&port, 7), 7);
    ck_assert_str_eq(ob_conventions_field_name(&port, OB_DISP_XY), "disp_xz");
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, from_port_undoes_to_port, 0, 4 * (OB_PORT_FIELDS + 1));
    tcase_add_test(tests, what_is_declared_beats_the_fallback);
}
