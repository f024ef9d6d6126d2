#include "support/test.h"

#include <stdlib.h>

TCase *test_case(void)
{
    static TCase *tests;
    if (!tests)
        tests = tcase_create("all");
    return tests;
}

int main(int argc, char **argv)
{
    Suite *suite = suite_create(argc > 0 ? argv[0] : "test");
    TCase *tests = test_case();
    /* Meson has the time limit. */
    tcase_set_timeout(tests, 0);
    if (test_register)
        test_register(tests);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
