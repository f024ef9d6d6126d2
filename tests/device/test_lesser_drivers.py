"""The program on drivers that offer no more than OpenCL promises: see lesser_driver.c."""

import os
import unittest

from runner import ProgramTest

SEA = ["verify", "--n", "32", "--cascades", "2", "--time", "1.5"]


def driver(**settings):
    return {"LD_PRELOAD": os.path.abspath(os.environ["LESSER_DRIVER"]), **settings}


class LesserDrivers(ProgramTest):
    def test_free_groups_shrink_to_the_kernels_limit(self):
        self.run_program(*SEA, "--plan", "staged", env=driver(KERNEL_GROUP_LIMIT="24"))

    def test_a_required_group_that_is_refused_gets_advice_that_works(self):
        words, small = [*SEA, "--plan", "local"], driver(KERNEL_GROUP_LIMIT="6")
        self.assert_refused(words, "local_pass", "add --max-work-group 4", code=3, env=small)
        self.run_program(*words, "--max-work-group", 4, env=small)

    def test_functions_at_their_limits_of_accuracy_pass(self):
        for sign in ("1", "-1"):
            self.run_program(*SEA, "--with", "surface", env=driver(ERROR_SIGN=sign))

    def test_functions_far_beyond_those_limits_fail(self):
        self.run_program(*SEA, code=1, env=driver(ERROR_SIGN="30"))

    def test_a_driver_that_ends_the_process_leaves_no_file(self):
        for words in (["verify", "--json", "out.json"], ["dump", "-o", "out.h5"]):
            self.assert_refused(
                [*words, "--n", 32], "kernel cache", code=3, env=driver(EXIT_IN_BUILD="fused_rows")
            )
            self.assertEqual(self.files(), [])


if __name__ == "__main__":
    unittest.main()
