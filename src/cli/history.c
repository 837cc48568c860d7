/* The file is in libedit's own format. Each new entry is added to what the file holds at that moment, under a lock, so
 * that REPLs which are open together keep each other's entries. */
#include "cli/history.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/user_files.h"

enum { HISTORY_SIZE = 2000 };

/* Returns a descriptor whose closing releases the lock, or -1. The lock has a file of its own, since libedit closes the
 * history's, which would release it. */
static int lock_file(const char *path) {
    char lock_path[PATH_MAX + sizeof ".lock"];
    snprintf(lock_path, sizeof lock_path, "%s.lock", path);
    int lock = open(lock_path, O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (lock >= 0) fcntl(lock, F_SETLKW, &(struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET});
    return lock;
}

/* Reads the file, if there is one. Given an entry, it also adds that and writes the file again. */
static History *update_file(const char *path, const char *entry) {
    History *entries = history_init();
    if (!entries) return NULL;
    HistEvent event;
    history(entries, &event, H_SETSIZE, HISTORY_SIZE);
    history(entries, &event, H_SETUNIQUE, 1);
    if (!path[0]) return entries;
    int lock = lock_file(path);
    history(entries, &event, H_LOAD, path);
    if (entry && history(entries, &event, H_ENTER, entry) >= 0) history(entries, &event, H_SAVE, path);
    if (lock >= 0) close(lock);
    return entries;
}

bool shared_history_open(SharedHistory *shared, bool keeps_file) {
    shared->path[0] = '\0';
    if (keeps_file && user_file(shared->path, sizeof shared->path, "XDG_STATE_HOME", ".local/state", "history"))
        make_folders_of(shared->path);
    shared->entries = update_file(shared->path, NULL);
    return shared->entries != NULL;
}

void shared_history_close(SharedHistory *shared) {
    if (shared->entries) history_end(shared->entries);
}

void shared_history_add(SharedHistory *shared, const char *entry) {
    HistEvent event;
    history(shared->entries, &event, H_ENTER, entry);
    History *saved = update_file(shared->path, entry);
    if (saved) history_end(saved);
}
