#include "cli/report_files.h"

#include <string.h>
#include <unistd.h>

enum { BAR_WIDTH = 24, MAX_LABEL = 46, NOT_SHOWN = -1 };

/* There is one terminal, so this is not a report's own. */
static int shown_percent = NOT_SHOWN;
static char shown_label[MAX_LABEL + 1];

void cli_progress_clear(void)
{
    if (shown_percent != NOT_SHOWN)
        fputs("\r\033[K", stderr);
    shown_percent = NOT_SHOWN;
}

void cli_report_progress(cli_report *report, const char *label, long done, long total)
{
    /* Rows that stream to the terminal show the progress themselves. */
    const bool rows_on_screen = report->csv.stream == stdout && isatty(STDOUT_FILENO);
    if (total <= 0 || !isatty(STDERR_FILENO) || rows_on_screen)
        return;
    const int percent = done < total ? (int)(100 * done / total) : 100;
    if (percent == shown_percent && strncmp(label, shown_label, MAX_LABEL) == 0)
        return;
    shown_percent = percent;
    snprintf(shown_label, sizeof shown_label, "%s", label);
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < percent * BAR_WIDTH / 100 ? '#' : '.';
    fprintf(stderr, "\r[%s] %3d%% %s\033[K", bar, percent, shown_label);
}
