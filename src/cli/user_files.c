#include "cli/user_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool user_file(char *path, size_t size, const char *variable, const char *usual, const char *name) {
    const char *folder = getenv(variable), *home = getenv("HOME");
    int length = 0;
    if (folder && folder[0] == '/')
        length = snprintf(path, size, "%s/grundy/%s", folder, name);
    else if (home && home[0])
        length = snprintf(path, size, "%s/%s/grundy/%s", home, usual, name);
    if (length <= 0 || (size_t)length >= size) path[0] = '\0';
    return path[0];
}

void make_folders_of(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
}
