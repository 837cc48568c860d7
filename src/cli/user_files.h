/* The command's own files in the user's folders, as the XDG Base Directory Specification places them. */
#ifndef GRUNDY_CLI_USER_FILES_H
#define GRUNDY_CLI_USER_FILES_H

#include <stdbool.h>
#include <stddef.h>

/* Writes the path of grundy/NAME in the folder that a variable names, or else in `usual` below the home folder. If
 * there is no such path, it writes an empty one and returns false. */
bool user_file(char *path, size_t size, const char *variable, const char *usual, const char *name);
/* Makes the folders that a path lacks, as far as it can. */
void make_folders_of(char *path);

#endif
