#include "report/appraisal.h"

#include "analysis/independence.h"
#include "report/columns.h"
#include "report/players.h"
#include "report/samples.h"
#include "report/scene.h"
#include "value/collection.h"
#include "value/integer.h"
#include "value/print.h"

enum { LONGEST_VALUE = 120, MOST_GRIDS_OF_A_PART = 8 };

typedef struct Appraised {
    Value position, found;
    Player mover;
    Outcome outcome;
} Appraised;

static void find_value(Runtime *rt, void *data) {
    Appraised *appraised = data;
    Value value = (is_partizan(appraised->position) ? position_form : solver_shown_value)(rt, appraised->position);
    if (value.kind != VALUE_NONE) appraised->found = value_string(print_clipped(rt, value, LONGEST_VALUE));
}

static void find_class(Runtime *rt, void *data) {
    Appraised *appraised = data;
    appraised->found = position_outcome(rt, appraised->position);
}

static void find_outcome(Runtime *rt, void *data) {
    Appraised *appraised = data;
    appraised->outcome = solver_outcome_for(rt, appraised->position, appraised->mover);
}

Value appraise_value(Appraiser *appraiser, Value position) {
    Appraised appraised = {.position = position, .found = value_none()};
    if (!position.misere) reach_try(appraiser->rt, &appraiser->values, find_value, &appraised);
    return appraised.found;
}

Value appraise(Appraiser *appraiser, Value position) {
    Appraised appraised = {.position = position, .found = appraise_value(appraiser, position)};
    if (appraised.found.kind == VALUE_NONE) reach_try(appraiser->rt, &appraiser->outcomes, find_class, &appraised);
    return appraised.found;
}

bool appraise_outcome(Appraiser *appraiser, Value position, Player mover, Outcome *outcome) {
    Appraised appraised = {.position = position, .mover = mover};
    bool found = reach_try(appraiser->rt, &appraiser->outcomes, find_outcome, &appraised);
    *outcome = appraised.outcome;
    return found;
}

/* Tokens */

typedef struct TokenGrid {
    Value position;
    uint32_t part;
    const SceneToken *token;
    /* The game in which the token moves alone, or NULL if the rest of the position stays where it is. */
    const Game *component;
} TokenGrid;

/* VALUE_NONE if the token cannot stand there. */
static Value with_token_at(Runtime *rt, const TokenGrid *grid, const Value *place) {
    Part part = grid->position.parts[grid->part];
    Value *fields = arena_copy(&rt->scratch, part.fields, part.game->layout->field_count * sizeof(Value)),
          *own = &fields[grid->token->order.integer];
    if (grid->token->index.kind == VALUE_NONE) {
        *own = *place;
    } else if (grid->component) {
        *own = value_of_items(VALUE_LIST, place, 1);
    } else {
        Value *items = sequence_copy_items(rt, *own);
        items[grid->token->index.integer] = *place;
        own->items = items;
    }
    Value moved = sample_position(rt, part.game, fields);
    if (moved.kind == VALUE_NONE) return moved;
    /* Misère outcomes do not add, so only that of the whole position means anything. */
    if (grid->position.misere) return position_splice(rt, grid->position, grid->part, moved.parts, moved.count);
    return position_of_part(rt, (Part){grid->component ? grid->component : part.game, moved.parts->fields}, false);
}

static Value grid_title(Runtime *rt, const Scene *scene, const TokenGrid *grid) {
    ReportField game = {"game", scene->game}, named = {"token", grid->token->field};
    if (scene->tokens.count == 1) return SENTENCE(rt, "table.token", "{game}: {token}", game, named);
    if (grid->component) return SENTENCE(rt, "table.token_alone", "{game}: {token} alone", game, named);
    return SENTENCE(rt, "values.token_among", "{game}: {token} from {place}, with the other tokens where they are",
                    game, named, {"place", grid->token->place});
}

/* The rows of a board are written from the top, as in its picture. */
static Value grid_columns(Runtime *rt, Value ground, Value places, const Value *values) {
    bool is_board = ground.kind == VALUE_BOARD;
    Columns rows = columns_new(rt, is_board ? (size_t)ground.board->width : 2, "r");
    for (size_t i = 0; is_board && i < board_area(ground.board); i++) columns_add(&rows, value_string("#"));
    for (uint32_t i = 0; i < places.count; i++) {
        Value shown = values[i].kind == VALUE_NONE ? value_string("-") : values[i];
        if (is_board) {
            Cell cell = scene_cell(places.items[i]);
            rows.cells.items[(ground.board->height - 1 - cell.y) * ground.board->width + cell.x] = shown;
        } else {
            columns_add(&rows, places.items[i]);
            columns_add(&rows, shown);
        }
    }
    return columns_finish(&rows);
}

static Value add_grid(Appraiser *appraiser, const Scene *scene, Value ground, const TokenGrid *grid, Document *doc) {
    Runtime *rt = appraiser->rt;
    Value places = sample_places(rt, ground), *values = collection_new_items(rt, places.count),
          *items = sequence_copy_items(rt, places), title = grid_title(rt, scene, grid);
    places.items = items;
    for (uint32_t i = 0; i < places.count; i++) {
        if (scene->is_strip.integer) items[i] = items[i].items[0];
        Value moved = with_token_at(rt, grid, &items[i]);
        values[i] = moved.kind == VALUE_NONE ? moved : appraise(appraiser, moved);
    }
    document_add_detail(doc, title, grid_columns(rt, ground, places, values));
    return RECORD(rt, "grid", {"scene", value_integer(grid->part)}, {"title", value_string(phrase_text(rt, title))},
                  {"field", grid->token->field}, {"index", grid->component ? value_none() : grid->token->index},
                  {"places", places}, {"values", value_of_items(VALUE_LIST, values, places.count)});
}

static const Scene *scene_of(Runtime *rt, const Part *part) {
    return as_scene(
        *as_figure(figure_new(rt, position_of(part, 1, false), FIGURE_QUESTION, value_none()))->scenes.items);
}

static Value ground_of_grids(Runtime *rt, const Scene *scene, Value start) {
    Value ground = scene->ground;
    for (uint32_t i = 0; scene->game.game->layout->board_field < 0 && i < start.count; i++) {
        Value other = start.parts[i].game == scene->game.game ? scene_of(rt, &start.parts[i])->ground : value_none();
        if (other.kind != VALUE_BOARD) continue;
        const Board *a = ground.board, *b = other.board;
        ground =
            value_board(board_new(rt, integer_max(a->height, b->height), integer_max(a->width, b->width), CELL_EMPTY));
    }
    return ground;
}

void appraise_tokens(Appraiser *appraiser, Value position, uint32_t part, Value start, Document *doc,
                     ValueList *grids) {
    Runtime *rt = appraiser->rt;
    const Game *game = position.parts[part].game;
    const Scene *scene = scene_of(rt, &position.parts[part]);
    if (scene->ground.kind == VALUE_NONE) return;
    Value ground = ground_of_grids(rt, scene, start);
    for (uint32_t i = 0, count = 0; i < scene->tokens.count && count < MOST_GRIDS_OF_A_PART; i++) {
        const SceneToken *token = as_token(scene->tokens.items[i]);
        uint32_t field = (uint32_t)token->order.integer;
        const Game *component = position.misere || game->partizan ? NULL : component_of_token(rt, game, field);
        /* Independent tokens of one list all have the same grid. */
        bool repeats = component && token->index.kind != VALUE_NONE && token->index.integer > 0;
        if (!game->layout->fields[field].changes || repeats) continue;
        arena_push(&rt->scratch, grids,
                   add_grid(appraiser, scene, ground, &(TokenGrid){position, part, token, component}, doc));
        count++;
    }
}
