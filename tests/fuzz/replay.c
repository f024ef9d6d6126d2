/* In place of libFuzzer: runs a target on every start of each seed in a folder. A whole seed must
 * be accepted, unless its name starts with "bad". */
#include "fuzz.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int is_seed(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static void replay(const char *name)
{
    static uint8_t data[4096];
    FILE *stream = fopen(name, "rb");
    fuzz_require(stream, "the seed opens");
    const size_t size = fread(data, 1, sizeof data, stream);
    fclose(stream);
    puts(name);
    fflush(stdout);
    for (size_t length = 0; length <= size; length++) {
        fuzz_accepted = 0;
        LLVMFuzzerTestOneInput(data, length);
    }
    fuzz_require((fuzz_accepted == 0) == (strncmp(name, "bad", 3) == 0),
                 "the seed is judged as its name says");
}

int main(int argc, char **argv)
{
    DIR *seeds = argc == 2 && chdir(argv[1]) == 0 ? opendir(".") : NULL;
    if (!seeds)
        return 2;
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(seeds));) {
        if (is_seed(entry)) {
            replay(entry->d_name);
            count++;
        }
    }
    closedir(seeds);
    return count == 0;
}
