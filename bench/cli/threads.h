/* How the host's threads wait for each other. */
#pragma once

/* For the very start of main(), since it may start the program again. */
void cli_threads_limit_spinning(char **argv);
