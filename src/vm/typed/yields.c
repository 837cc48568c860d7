/* Word code for the end of a run: the end conditions, and the keys of what the part becomes. */
#include "value/collection.h"
#include "vm/construct.h"
#include "vm/game.h"
#include "vm/typed/compiler.h"

/* Fields */

static void check_kind(Compiler *c, const Field *field, Typed item) {
    bool is_on_graph = c->layout->board_field >= 0 && c->layout->fields[c->layout->board_field].kind == FIELD_GRAPH;
    item = typed_unbox(c, item);
    bool fits =
        item.makes == VALUE_INTEGER ||
        (field->kind == FIELD_TOKEN && (item.makes == VALUE_TUPLE || (is_on_graph && item.makes == VALUE_TEXT)));
    if (field->kind == FIELD_TOKEN && c->layout->board_field >= 0 && !is_on_graph) fits &= item.count == 2;
    for (uint32_t i = 0; fits && i < item.count; i++) fits = item.items[i].makes == VALUE_INTEGER;
    if (!fits) code_jump(&c->code, c->code.stop);
}

Typed compile_conform(Compiler *c, uint32_t index, Typed value) {
    const Field *field = &c->layout->fields[index];
    if (field->kind == FIELD_VAR || !c->code.is_reachable) return value;
    if (field->kind > FIELD_TOKEN) {
        if (value.makes != (field->kind == FIELD_BOARD ? VALUE_BOARD : VALUE_GRAPH)) coder_refuse(&c->code);
        return value;
    }
    if (!field->list) {
        check_kind(c, field, value);
        return value;
    }
    if (value.makes != VALUE_LIST && value.makes != VALUE_SET) coder_refuse(&c->code);
    value = typed_as_list(c, value);
    for (uint32_t i = 0; i < (value.kind == TYPED_FIXED ? value.count : 1); i++) check_kind(c, field, value.items[i]);
    return value;
}

/* End conditions */

static unsigned result_of_status(PartStatus status) {
    return status == STATUS_WIN ? WORDS_WIN : status == STATUS_LOSE ? WORDS_LOSE : WORDS_DRAW;
}

void compile_own_endings(Compiler *c) {
    const Game *game = c->type->game;
    for (uint32_t i = 0; game_can(game_def(game), STATUS_ENDED) && i < game_def(game)->ending_count; i++) {
        /* A position that ends the whole sum is never searched, so its condition need not be tested. */
        if (game_def(game)->endings[i].status != STATUS_ENDED) continue;
        WordLabel goes_on = code_label(&c->code);
        compile_branch(c, game_core(c->code.rt, game)->endings[i], false, goes_on);
        code_emit(&c->code, WORD_RETURN, 0, 0, 0, 0);
        code_place(&c->code, goes_on);
    }
}

/* Ends the run with a note, if the fields end the whole sum. */
static void note_sudden_ending(Compiler *c, const Typed *fields) {
    Coder *code = &c->code;
    const GameDef *def = game_def(c->type->game);
    Typed *before = slots_copy(c);
    WordLabel goes_on = code_label(code);
    for (uint32_t i = 0; i < c->layout->field_count; i++) c->slots[i] = fields[i];
    for (uint32_t i = 0; i < def->ending_count; i++) {
        WordLabel next = code_label(code);
        bool is_sudden = def->endings[i].status != STATUS_ENDED;
        compile_branch(c, game_core(code->rt, c->type->game)->endings[i], false, next);
        if (is_sudden)
            code_emit(code, WORD_NOTE, 0, word_constant(code, result_of_status(def->endings[i].status)), 0, 0);
        code_jump(code, is_sudden ? code->fail : goes_on);
        code_place(code, next);
    }
    code_place(code, goes_on);
    slots_restore(c, before);
}

/* Parts */

static void yield_part(Compiler *c, const Typed *fields) {
    Coder *code = &c->code;
    WordRef key[MOST_KEY_WORDS];
    if (code->is_reachable && game_is_sudden(game_def(c->type->game))) note_sudden_ending(c, fields);
    if (!code->is_reachable) return;
    compile_encode(c, fields, key);
    for (uint32_t i = 0; i < c->type->word_count; i++)
        code_emit(code, c->form == OPTIONS_SUMS ? WORD_TERM : WORD_MOVE, 0, key[i], 0, code->full);
    if (c->form != OPTIONS_RUNS) return;
    if (code->turns > 1 || c->run_count == MOST_RUNS) coder_refuse(code);
    WordRef label = word_plus(
        code, word_times(code, c->run_length != 0 ? c->run_length : word_constant(code, 1), MOST_RUNS), c->run_count++);
    code_emit(code, WORD_MOVE, 0, label, 0, code->full);
    if (c->run_length != 0) return;
    code_emit(code, WORD_MOVE, 0, key[0], 0, code->full);
    code_emit(code, WORD_MOVE, 0, label, 0, code->full);
}

/* The rules are compiled again if they turn out to need sums. */
static void require_sums(Compiler *c) {
    if (c->form == OPTIONS_SUMS || !c->code.is_reachable) return;
    if (!game_is_sudden(game_def(c->type->game))) c->needed_form = OPTIONS_SUMS;
    coder_refuse(&c->code);
}

/* Fills in the defaults, as vm/construct.c does. An impossible position is no move. */
static void yield_completed(Compiler *c, const Typed *given) {
    const Game *game = c->type->game;
    Typed *before = slots_copy(c);
    for (uint32_t i = 0; i < c->layout->field_count; i++) {
        const Expr *otherwise = game_core(c->code.rt, game)->defaults[i];
        if (given[i].makes == VALUE_NONE && !otherwise) coder_refuse(&c->code);
        c->slots[i] = compile_conform(c, i, given[i].makes != VALUE_NONE ? given[i] : compile_expr(c, otherwise));
        if (c->layout->fields[i].unordered) c->slots[i] = typed_sorted(c, c->slots[i], &c->own_fields[i]);
    }
    Typed *fields = slots_copy(c);
    compile_normalise(c, fields);
    yield_part(c, fields);
    slots_restore(c, before);
}

typedef struct PileTerms {
    Typed *fields;
    uint32_t field;
    bool completes;
} PileTerms;

static void yield_pile(Compiler *c, Typed pile, WordLabel next, void *data) {
    (void)next;
    const PileTerms *terms = data;
    terms->fields[terms->field] = pile;
    (terms->completes ? yield_completed : yield_part)(c, terms->fields);
}

static void yield_piles(Compiler *c, Typed piles, PileTerms terms) {
    piles = typed_sequence(c, piles);
    if (piles.kind != TYPED_FIXED || piles.count != 1) require_sums(c);
    typed_each(c, piles, yield_pile, &terms);
}

static void yield_construction(Compiler *c, const Expr *call) {
    const Layout *layout = c->layout;
    Typed callee = compile_expr(c, call->operands[0]), *given = typed_new_items(c, layout->field_count),
          *unnamed = typed_new_items(c, call->count);
    if (callee.makes != VALUE_GAME || callee.value.game != c->type->game || !call->lenient) coder_refuse(&c->code);
    for (uint32_t i = 0; i < layout->field_count; i++) given[i] = typed_constant(value_none());
    uint32_t count = 0, used = 0;
    for (uint32_t i = 1; i < call->count; i++) {
        const char *name = call->argument_names ? call->argument_names[i - 1] : NULL;
        int32_t field = name ? layout_find(layout, name) : 0;
        if (field < 0 || (name && given[field].makes != VALUE_NONE)) coder_refuse(&c->code);
        *(name ? &given[field] : &unnamed[count++]) = compile_expr(c, call->operands[i]);
    }
    c->code.span = call->span;
    bool is_lone_list = count == 1 && (unnamed[0].makes == VALUE_LIST || unnamed[0].makes == VALUE_SET);
    for (uint32_t i = 0; i < layout->field_count && used < count; i++) {
        const Field *field = &layout->fields[i];
        ArgumentUse use = argument_use(layout, field, given[i].makes != VALUE_NONE, count, is_lone_list);
        if (use == ARGUMENTS_PASSED_OVER) continue;
        if (given[i].makes != VALUE_NONE) coder_refuse(&c->code);
        if (use == ARGUMENTS_AS_PILES) {
            yield_piles(c, is_lone_list ? unnamed[0] : typed_fixed(VALUE_LIST, unnamed, count),
                        (PileTerms){given, i, true});
            return;
        }
        bool gathers = use == ARGUMENTS_AS_ITEMS;
        given[i] = gathers ? typed_fixed(field->list ? VALUE_LIST : VALUE_TUPLE, unnamed, count) : unnamed[used];
        used = gathers ? count : used + 1;
    }
    if (used < count) coder_refuse(&c->code);
    yield_completed(c, given);
}

static void yield_constant(Compiler *c, Value position) {
    if (!is_position(position) || (position.kind == VALUE_POSITION && position.misere != c->layout->misere))
        coder_refuse(&c->code);
    if (position.count != 1) require_sums(c);
    for (uint32_t i = 0; i < position.count; i++) {
        Typed *fields = typed_new_items(c, c->layout->field_count);
        if (position.parts[i].game != c->type->game) coder_refuse(&c->code);
        for (uint32_t j = 0; j < c->layout->field_count; j++) fields[j] = typed_constant(position.parts[i].fields[j]);
        yield_part(c, fields);
    }
}

static void yield_terms(Compiler *c, const Expr *sum, void *unused) {
    Coder *code = &c->code;
    if (!code->is_reachable) return;
    code->span = sum->span;
    if (sum->kind == EXPR_CALL) {
        yield_construction(c, sum);
    } else if (sum->kind == EXPR_BINARY && sum->op == OPERATOR_ADD) {
        require_sums(c);
        yield_terms(c, sum->operands[0], unused);
        yield_terms(c, sum->operands[1], unused);
    } else if (sum->kind == EXPR_COMPREHENSION && builtin_is(sum->builtin, BUILTIN_SUM)) {
        require_sums(c);
        compile_clauses(c, sum, yield_terms, unused);
    } else if (sum->kind == EXPR_IF) {
        WordLabel otherwise = code_label(code), done = code_label(code);
        compile_branch(c, sum->operands[0], false, otherwise);
        yield_terms(c, sum->operands[1], unused);
        code_jump(code, done);
        code_place(code, otherwise);
        yield_terms(c, sum->operands[2], unused);
        code_place(code, done);
    } else {
        Value known = typed_known(c, compile_expr(c, sum));
        if (code->is_reachable) yield_constant(c, known);
    }
}

void compile_yield(Compiler *c, const Primitive *yield) {
    Coder *code = &c->code;
    Typed *fields = slots_copy(c);
    if (yield->normalises) compile_normalise(c, fields);
    if (c->form == OPTIONS_SUMS) code_emit(code, WORD_SUM_BEGIN, 0, 0, 0, 0);
    code->span = yield->span;
    if (!yield->expr)
        yield_part(c, fields);
    else if (expr_is_intrinsic(yield->expr, INTRINSIC_BECOME))
        yield_terms(c, yield->expr->operands[0], NULL);
    else if (expr_is_intrinsic(yield->expr, INTRINSIC_SPLIT_PILE))
        yield_piles(c, compile_expr(c, yield->expr->operands[0]),
                    (PileTerms){fields, yield->expr->step->targets->field, false});
    else
        coder_refuse(code);
    if (c->form == OPTIONS_SUMS) code_emit(code, WORD_SUM_END, 0, 0, 0, code->full);
}
