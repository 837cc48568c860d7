/* A definition from a file is edited in that file. Any other is copied to a temporary one, and then run as if typed. */
#include "session/edit.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "report/document.h"
#include "session/help.h"
#include "session/load.h"
#include "session/output.h"

static void run_editor(Grundy *session, const char *path, unsigned line) {
    Runtime *rt = &session->rt;
    if (!session->on_edit)
        raise_error(rt, "`edit` cannot open an editor from here\nChange the file yourself, and run it again. `source "
                        "NAME` shows a definition to copy.");
    bool succeeded = session->on_edit(session->host, path, line);
    budget_start(rt);
    if (!succeeded)
        raise_error(rt, "the editor failed, so nothing was loaded\nSet VISUAL or EDITOR to a command that edits a file "
                        "and waits, such as nano or \"code --wait\".");
}

static bool is_loaded(Grundy *session, const char *path) {
    const char *identity = file_identity(&session->rt, path);
    for (size_t i = 0; i < session->loaded_paths.count; i++)
        if (strcmp(file_identity(&session->rt, session->loaded_paths.items[i]), identity) == 0) return true;
    return false;
}

void edit_file(Grundy *session, const char *path) {
    run_editor(session, path, 1);
    if (is_loaded(session, path))
        load_again(session);
    else
        load_file(session, path, GRUNDY_RUN_SUMMARY);
}

typedef struct DraftFile {
    char *folder;
    const char *path;
} DraftFile;

static void remove_draft_file(Runtime *rt, void *data) {
    (void)rt;
    const DraftFile *file = data;
    if (file->path) unlink(file->path);
    rmdir(file->folder);
}

static const char *edited_text(Grundy *session, const char *name, const char *text) {
    Runtime *rt = &session->rt;
    const char *temporary = getenv("TMPDIR");
    if (!temporary || !temporary[0]) temporary = "/tmp";
    const char *pattern = scratch_printf(rt, "%s/grundy-XXXXXX", temporary);
    DraftFile file = {arena_string(&rt->scratch, pattern, strlen(pattern)), NULL};
    if (!mkdtemp(file.folder))
        raise_error(rt, "cannot make a temporary file in \"%s\"\nSet TMPDIR to a folder that you may write to.",
                    file_label(rt, temporary));
    Cleanup cleanup;
    cleanup_push(rt, &cleanup, remove_draft_file, &file);
    file.path = scratch_printf(rt, "%s/%s.game", file.folder, name);
    file_replace(rt, file.path, text, strlen(text));
    run_editor(session, file.path, 1);
    Buffer bytes = file_read(rt, file.path);
    cleanup_pop(rt, &cleanup);
    remove_draft_file(rt, &file);
    return text_decode(&rt->permanent, bytes.data, bytes.size);
}

/* A draft lasts until its name is given another meaning. */
static const char *draft_of(const Grundy *session, const Definition *definition) {
    for (size_t i = session->drafts.count; i-- > 0;)
        if (session->drafts.items[i].definition == definition) return session->drafts.items[i].text;
    return NULL;
}

void edit_definition(Grundy *session, const char *name) {
    Runtime *rt = &session->rt;
    const Definition *definition = environment_find(&session->environment, TIER_USER, name);
    if (!definition)
        raise_error(rt,
                    "`%s` is not defined, so there is nothing to edit\n"
                    "`edit` alone opens the last file that you loaded, and edit \"%s.game\" starts a new one.",
                    name, name);
    const char *original = scratch_printf(rt, "%s\n", help_source(rt, name)), *path = definition->span.source->path;
    if (path) {
        run_editor(session, path, span_place(definition->span).line);
        if (is_loaded(session, path) || load_definitions(session, path)) load_again(session);
        return;
    }
    const char *draft = draft_of(session, definition), *text = edited_text(session, name, draft ? draft : original);
    arena_push(&rt->permanent, &session->drafts, (EditDraft){definition, text});
    ReportField named = {"name", value_string(name)};
    /* A definition of the user's is read again even so, which brings it up to date with those that it uses. */
    if (definition->span.source->in_library && strcmp(text, original) == 0) {
        output_document(session, GRUNDY_EVENT_NOTE, SENTENCE(rt, "edit.unchanged", "`{name}` is unchanged.", named));
        return;
    }
    load_text(session, (Text){"<edit>", text, strlen(text), 1, 0});
    output_document(session, GRUNDY_EVENT_NOTE,
                    environment_find(&session->environment, TIER_USER, name) != definition
                        ? SENTENCE(rt, "edit.done", "`{name}` is defined anew.", named)
                        : SENTENCE(rt, "edit.kept",
                                   "`{name}` keeps its old definition. `edit {name}` goes back to your text.", named));
}
