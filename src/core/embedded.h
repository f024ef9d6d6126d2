/* Text files that tools/embed.py builds into the program. */
#pragma once

/* A table of these ends in a row whose name is NULL. */
typedef struct {
    const char *name; /* the path, relative to the table's root */
    const char *text;
} ob_embedded_file;

/* The text of the file called `name`, or NULL. */
const char *ob_embedded_text(const ob_embedded_file *table, const char *name);
