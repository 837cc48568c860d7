/* File URIs are those of RFC 8089, with each byte of a path that is not plain written as %XX. */
#include "cli/lsp/files.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/messages.h"
#include "cli/user_files.h"

static const char *after_host(const char *uri) {
    static const char *const starts[] = {"file://localhost/", "file:///", "file:/", NULL};
    for (const char *const *start = starts; *start; start++)
        if (strncasecmp(uri, *start, strlen(*start)) == 0 && uri[strlen(*start)] != '/')
            return uri + strlen(*start) - 1;
    return NULL;
}

char *path_of_uri(const char *uri) {
    const char *at = after_host(uri);
    if (!at) return NULL;
    char *path = resize_or_exit(NULL, strlen(at) + 1), *next = path;
    for (; *at; at++) {
        bool escaped = *at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        long byte = escaped ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : 0;
        *next++ = (char)(byte ? byte : *at);
        if (byte) at += 2;
    }
    *next = '\0';
    return path;
}

char *uri_of_path(const char *path) {
    char real[PATH_MAX];
    if (!realpath(path, real)) return NULL;
    char *uri = resize_or_exit(NULL, sizeof "file://" + 3 * strlen(real)), *next = stpcpy(uri, "file://");
    for (const unsigned char *at = (const unsigned char *)real; *at; at++)
        next += sprintf(next, (*at < 0x80 && isalnum(*at)) || strchr("/-._~", *at) ? "%c" : "%%%02X", *at);
    return uri;
}

static bool find_copy(char *path, const char *name) {
    return user_file(path, PATH_MAX, "XDG_CACHE_HOME", ".cache", name);
}

static bool holds(const char *path, const char *text) {
    FILE *file = fopen(path, "r");
    if (!file) return false;
    int byte;
    while ((byte = getc(file)) == (unsigned char)*text && *text) text++;
    fclose(file);
    return byte == EOF && !*text;
}

/* Another server may be reading the copy, so it is replaced in one step. */
static bool replace(const char *path, const char *text) {
    char draft[PATH_MAX + sizeof ".XXXXXX"];
    snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    int descriptor = mkstemp(draft);
    if (descriptor < 0) return false;
    bool written = write(descriptor, text, strlen(text)) == (ssize_t)strlen(text) && fchmod(descriptor, S_IRUSR) == 0;
    if (close(descriptor) == 0 && written && rename(draft, path) == 0) return true;
    unlink(draft);
    return false;
}

char *library_copy(const char *name, const char *text) {
    char path[PATH_MAX];
    if (!find_copy(path, name)) return NULL;
    make_folders_of(path);
    return holds(path, text) || replace(path, text) ? uri_of_path(path) : NULL;
}

bool is_library_copy(const char *path) {
    char folder[PATH_MAX], real[PATH_MAX];
    return find_copy(folder, "library") && realpath(folder, real) && strncmp(path, real, strlen(real)) == 0 &&
           path[strlen(real)] == '/';
}
