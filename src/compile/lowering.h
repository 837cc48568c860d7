/* What the files that lower a syntax tree share. After a mistake they carry on with a stand-in, to find the next. */
#ifndef GRUNDY_COMPILE_LOWERING_H
#define GRUNDY_COMPILE_LOWERING_H

#include "compile/lower.h"

typedef struct Local {
    const char *name;
    uint32_t slot;
    bool assignable, read;
} Local;

/* A parameter or `let` of the game being lowered. A `let` is lowered when first needed, so their order is free. */
typedef struct GameName {
    const char *name;
    const Node *node;
    bool in_progress;
    /* Its index among the game's constants, once it has one. */
    uint32_t index;
} GameName;

/* The names of one function, rule or statement. */
typedef struct Scope {
    VECTOR(Local) locals;
    uint32_t slot_count;
    /* How many of the game's fields may be read here. */
    uint32_t visible_fields;
    /* Set inside a move. */
    Rule *rule;
    /* Inside a move or an ending. */
    bool in_rules;
    /* At the top level a constant is known only below its `let`; this is where we are. */
    uint32_t constants_known_before;
} Scope;

typedef struct Lowering {
    Runtime *rt;
    Arena *arena;
    ErrorList *errors;
    Environment *environment;
    Tier first_tier;
    Names file_names;
    Scope scope;
    uint32_t suggestions;
    Purpose purpose;
    /* The top-level names met since the present definition or statement began. */
    References references;

    /* Set inside a game. */
    GameDef *game;
    Field *fields;
    VECTOR(GameName) game_names;
    VECTOR(GameConstant) game_constants;
} Lowering;

#define LOAD_ERROR(lowering, ...) error_list_add((lowering)->errors, __VA_ARGS__)

/* scope.c */
const char *lowering_keep(const Lowering *lowering, const char *text);
/* Starts afresh, and returns the scope that was current. */
Scope scope_begin(Lowering *lowering);
const Pattern *scope_bind(Lowering *lowering, const Node *pattern, bool assignable);
Local *scope_find(const Lowering *lowering, const char *name);
Expr *lower_name(Lowering *lowering, const Node *name);

/* lower_expr.c */
Expr *expr_new(Lowering *lowering, ExprKind kind, Span span, uint32_t count);
Expr *expr_constant(Lowering *lowering, Span span, Value value);
const Expr *lower_expr(Lowering *lowering, const Node *node);
const Expr *lower_command(Lowering *lowering, const Node *node);

/* lower_statement.c */
/* Adds a `let`, check, query or loop to the program, unless the file's purpose leaves it out. */
void lower_file_statement(Lowering *lowering, Program *program, const Node *node, Definition *definition);

/* lower_game.c */
void lower_game(Lowering *lowering, Definition *definition, const Node *node);
uint32_t lower_game_name(Lowering *lowering, GameName *name, Span use);

/* lower_move.c */
/* Writes one rule, or one for each player if the move reads `mover`, and returns how many. */
uint32_t lower_move(Lowering *lowering, const Node *node, Rule *rules);

#endif
