/* The built-ins that need a context, such as `load`, `help` and `play`, and their place among the others. */
#ifndef GRUNDY_SESSION_COMMANDS_H
#define GRUNDY_SESSION_COMMANDS_H

#include "builtins/builtins.h"
#include "grundy.h"

/* Every group of built-ins in the order that `help` lists them, then NULL. */
const BuiltinGroup *session_builtin_group(size_t index);
/* Whether it reaches the context or the world outside, as `source` and `read` do. */
bool builtin_is_command(const Builtin *builtin);
/* Whether it is `load`, `reload` or `quit`. */
bool builtin_directs_loading(const Builtin *builtin);
/* Lets `save`, which is otherwise for reports, write definitions to a .game file. */
void commands_extend_save(Grundy *session);

#endif
