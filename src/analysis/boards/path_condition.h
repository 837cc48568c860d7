/* Symbolic execution of a rule, on a board or graph whose contents are unknown.
 *
 * A path learns about a site only by asking. A question with several answers forks the path, and the rule is run again
 * until every sequence of answers has been taken. So the paths cover all positions, and what each has learnt is its
 * path condition: the positions in which it happens. Conditions are always about the position before the move.
 *
 * For example, `replace ".." with "##"` on a row of three cells forks on where the picture lies:
 *
 *   at -1    the picture's first cell is beyond the edge       the path fails
 *   at 0     assume that sites 0 and 1 hold `.`                write `#` to both
 *   at 1     assume that sites 1 and 2 hold `.`                write `#` to both
 *   at 2     the picture's second cell is beyond the edge      the path fails
 *
 * A fork for each cell in `for d in neighbours(b, c) { remove d }` would double the paths each time. Such a body is run
 * under a guard instead, and both outcomes are merged into one path: see executor_run_guarded. */
#ifndef GRUNDY_ANALYSIS_BOARDS_PATH_CONDITION_H
#define GRUNDY_ANALYSIS_BOARDS_PATH_CONDITION_H

#include "analysis/boards/sites.h"
#include "base/heap.h"
#include "base/language.h"

/* The site holds one of these letters. */
typedef struct Literal {
    uint32_t site;
    Letters letters;
} Literal;

/* A conjunction of literals. They are about distinct sites, in ascending order. */
typedef struct Cube {
    const Literal *items;
    size_t count;
} Cube;

typedef VECTOR(Cube) Cubes;

/* An item that is in its collection when a condition holds; or, with no value, one way for a test to be true. */
typedef struct Case {
    Cube condition;
    Value value;
} Case;

typedef VECTOR(Case) Cases;

typedef struct Fork {
    uint32_t taken, count;
} Fork;

typedef struct SiteState {
    /* The letters that the path condition allows. */
    Letters known;
    /* What the path has written there, or NO_LETTER. */
    uint32_t written;
} SiteState;

typedef struct Undo {
    uint32_t site;
    SiteState before;
} Undo;

typedef struct Executor {
    Runtime *rt;
    Sites *sites;
    /* For what outlives a path. All else is in the scratch arena, which is released between paths. */
    Arena *arena;
    /* The sites, and in a rooted graph then the virtual ones of reachability.h. */
    SiteState *states;
    VECTOR(Undo) log;
    /* The forks of this path. Running the rule again repeats them, apart from the last. */
    VECTOR(Fork) trail;
    size_t forks_made;
    /* Under a guard nothing forks. Each fork that was wanted is counted, and prevents the merge. */
    uint32_t guard_depth, skipped_forks;
    /* The length of the log when the outermost guard began. */
    size_t guard_mark;
    /* In a rooted graph: the path has used the virtual sites; and it removes each of these vertices if unreachable. */
    bool asked_reachable, *pruned;
    /* The path has failed, or has ended with a `split`. */
    bool failed, split;
    int64_t work_left;
    /* The part of the rules being run. */
    Span span;
    struct SymbolicValue *slots;
} Executor;

Executor executor_new(Arena *arena, Sites *sites);
/* Forgets the path, and sets up the next. False after the last, when it is ready for another rule. */
bool executor_next_path(Executor *executor);
void executor_spend(Executor *executor, uint64_t work);
/* Ends the whole analysis. `why` is TRANSLATABLE, and is shown with the line being run. */
_Noreturn void executor_refuse(const Executor *executor, const char *why);

Cube cube_of(Runtime *rt, uint32_t site, Letters letters);
static inline Cube cube_not(Runtime *rt, Literal literal) { return cube_of(rt, literal.site, ~literal.letters); }
/* A site of which they ask different things gets a literal with no letters. */
Cube cube_and(Runtime *rt, Cube a, Cube b);

/* The condition for the site to hold one of these letters now, after what the path has written. */
Cube executor_holds(Executor *executor, uint32_t site, Letters letters);
/* Drops the literals that the path condition implies. False if it contradicts one. */
bool executor_simplify(Executor *executor, Cube *cube);

/* Each of `count` numbers in turn, on different paths. With none, the path fails. */
uint32_t executor_fork(Executor *executor, size_t count);
/* Whether the cube holds, forking as often as it takes to know. */
bool executor_branch(Executor *executor, Cube cube);
/* The path goes on only where the cube holds. */
void executor_assume(Executor *executor, Cube cube);
/* Fails for anything but `#` on a missing site. */
void executor_write(Executor *executor, uint32_t site, uint32_t character);

/* Runs `body` where the cube holds, and merges that with the path where it does not, if it can: cases that the body
 * adds to `out` get the cube as a further condition, and a write that would change nothing where the cube is false is
 * made regardless. If the body does more than that, it is undone, and run again after a branch on the cube. */
void executor_run_guarded(Executor *executor, Cube cube, void (*body)(Executor *, const void *), const void *data,
                          Cases *out);

#endif
