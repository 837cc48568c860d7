#include "engines/typed/program.h"

#include <math.h>

#include "base/system.h"

/* The compiler takes about a tenth of a second on another core, so a shorter query never starts it. */
static const double seconds_before_compiling = 0.012, seconds_before_optimising = 0.7;
/* A longer gap between two calls was spent on something else. */
static const double longest_gap = 0.003;

enum { LONGEST_OPTIMISED_AT_ONCE = 600 };

void program_attend(Runtime *rt, WordProgram *program) {
    bool is_short = program->code.instruction_count <= LONGEST_OPTIMISED_AT_ONCE;
    Native *next = program->first.moves && !is_short ? &program->second : &program->first;
    if (next->stage == NATIVE_SETTLED) return;
    native_poll(next, false);
    if (next->moves) program->native = next->moves;
    if (next->stage != NATIVE_UNTRIED) return;
    double now = system_seconds();
    program->seconds += fmin(now - program->clock, longest_gap);
    program->clock = now;
    if (program->seconds > (next == &program->first ? seconds_before_compiling : seconds_before_optimising))
        native_start(rt, next, &program->code, is_short || next == &program->second);
}

void program_close(WordProgram *program) {
    program->native = (NativeMoves *)0;
    native_close(&program->first);
    native_close(&program->second);
}

WordCall program_call(const WordProgram *program) {
    static const uint16_t unknown = UINT16_MAX;
    return (WordCall){.memory = program->code.memory, .values = &unknown, .routines = word_routines};
}
