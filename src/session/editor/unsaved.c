/* Paths are compared each time that they are needed, since files and links come and go while an editor is open. */
#include "session/editor/unsaved.h"

#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/text.h"

/* One block of the heap, with the path and then the text at its end. */
typedef struct Unsaved {
    struct Unsaved *next;
    const char *text;
    size_t size;
    char path[];
} Unsaved;

static void keep(Runtime *rt, void *data) {
    const Text *text = data;
    size_t path_size = strlen(text->name) + 1;
    Unsaved *kept = heap_resize(rt, NULL, sizeof *kept + path_size + text->size);
    memcpy(kept->path, text->name, path_size);
    kept->text = memcpy(kept->path + path_size, text->bytes, text->size);
    kept->size = text->size;
    kept->next = rt->session->unsaved;
    rt->session->unsaved = kept;
}

bool grundy_set_unsaved(Grundy *grundy, const char *path, const char *text, size_t size) {
    Unsaved **link = &grundy->unsaved;
    while (*link && strcmp((*link)->path, path) != 0) link = &(*link)->next;
    Unsaved *old = *link;
    if (old) *link = old->next;
    heap_free(&grundy->rt, old);
    return !text || session_try(grundy, keep, &(Text){path, text, size, 1, 0});
}

void unsaved_free(Grundy *session) {
    for (Unsaved *file = session->unsaved, *next; file; file = next) {
        next = file->next;
        heap_free(&session->rt, file);
    }
    session->unsaved = NULL;
}

const char *unsaved_identity(Runtime *rt, const char *path) {
    const char *identity = file_identity(rt, path), *slash = strrchr(path, '/');
    if (identity != path) return identity;
    return scratch_printf(rt, "%s/%s", file_identity(rt, file_resolve(rt, path, ".")), slash ? slash + 1 : path);
}

Text unsaved_or_saved(Runtime *rt, const char *path) {
    const char *identity = unsaved_identity(rt, path);
    for (const Unsaved *file = rt->session->unsaved; file; file = file->next)
        if (strcmp(unsaved_identity(rt, file->path), identity) == 0)
            return (Text){file->path, file->text, file->size, 1, 0};
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) return (Text){.name = path};

    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    Buffer bytes = file_read(rt, path);
    const char *text = text_as_utf8(rt, bytes.data, &bytes.size);
    size_t hidden = strlen(byte_order_mark);
    if (bytes.size < hidden || memcmp(text, byte_order_mark, hidden) != 0) hidden = 0;
    return (Text){path, text + hidden, bytes.size - hidden, 1, 0};
}
