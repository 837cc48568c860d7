/* The editor names files by URI, and grundy by path. The caller frees each result. */
#ifndef GRUNDY_CLI_LSP_FILES_H
#define GRUNDY_CLI_LSP_FILES_H

#include <stdbool.h>

/* NULL unless it names a file of this machine. */
char *path_of_uri(const char *uri);
/* NULL if there is no such file. */
char *uri_of_path(const char *path);

/* The library is inside the command, so an editor is shown read-only copies in the user's cache. This makes one, and
 * returns its URI, or NULL if it cannot be written. */
char *library_copy(const char *name, const char *text);
bool is_library_copy(const char *path);

#endif
