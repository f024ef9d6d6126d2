/* How the host's threads wait for each other. */
#ifndef OB_CLI_THREADS_H
#define OB_CLI_THREADS_H

/* For the very start of main(), since it may start the program again. */
void cli_threads_limit_spinning(char **argv);

#endif
