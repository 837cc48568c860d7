/* `NAME(ARGS)`: making a position of a game. */
#ifndef GRUNDY_VM_CONSTRUCT_H
#define GRUNDY_VM_CONSTRUCT_H

#include "value/position.h"

typedef struct Arguments {
    const Value *values;
    /* NULL, or for each value its name or NULL. */
    const char *const *names;
    uint32_t count;
    /* Give VALUE_NONE rather than an error for a negative pile or a misplaced token. */
    bool lenient;
} Arguments;

/* What a field makes of the unnamed arguments of a call. */
typedef enum ArgumentUse {
    ARGUMENTS_PASSED_OVER,
    ARGUMENTS_NEXT_ONE,
    /* All of them are the items of its list, or the coordinates of its token. */
    ARGUMENTS_AS_ITEMS,
    /* Each is the pile of a part of its own. So is each item of a lone list. */
    ARGUMENTS_AS_PILES,
} ArgumentUse;

/* Both machines match arguments by this. There are `count` unnamed ones, and `is_lone_list` if they are just one list
 * or set. `is_given` says that the field has been given by name. */
ArgumentUse argument_use(const Layout *layout, const Field *field, bool is_given, uint32_t count, bool is_lone_list);

/* Raises for a game that is still being prepared, or whose preparation failed. */
void game_require_ready(Runtime *rt, const Game *game);
Value game_position(Runtime *rt, const Game *game, Arguments arguments);
/* Whether all its fields have defaults. */
bool game_has_start(const Game *game);
/* The position that a value stands for: itself, or a game's start. */
Value expect_position(Runtime *rt, const char *who, Value value);

#endif
