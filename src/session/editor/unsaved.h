/* The files that a text uses, as the host's editor has them. */
#ifndef GRUNDY_SESSION_EDITOR_UNSAVED_H
#define GRUNDY_SESSION_EDITOR_UNSAVED_H

#include "session/load.h"

/* Like file_identity, for a file that need not exist. */
const char *unsaved_identity(Runtime *rt, const char *path);
/* What grundy_set_unsaved was given, under the host's own spelling of the path; or else the file on disk, as an editor
 * would show it. A pipe or a device is left unread, and gives NULL bytes. This raises if the file cannot be read. */
Text unsaved_or_saved(Runtime *rt, const char *path);
void unsaved_free(Grundy *session);

#endif
