/* Scenes, moves and figures: all that is needed to draw a position and to point at its moves, without the rules.
 *
 * A scene is one part of a position. A site is a piece of a scene that a move touches: counters of a pile, a token, a
 * cell, a vertex or an edge. In kayles(7), the move "take 2, split into 1 and 4" has the sites
 * {SITE_COUNTERS, field "n", to 2} and {SITE_PIECES, to [1, 4]}. */
#ifndef GRUNDY_REPORT_SCENE_H
#define GRUNDY_REPORT_SCENE_H

#include "base/text.h"
#include "value/board.h"
#include "value/phrase.h"
#include "vm/moves.h"

typedef struct Scene {
    /* `title` is a phrase. `game` is VALUE_NONE for a board or a graph shown by itself. */
    Value kind, title, game;
    /* A board, a graph or VALUE_NONE. Tokens with neither get a board just large enough, unless that would be huge. */
    Value ground;
    /* The tokens' places are plain numbers, along one row. */
    Value is_strip;
    /* Lists of ScenePile, of SceneToken and of SceneVariable. */
    Value piles, tokens, variables;
    /* VALUE_NONE, unless the part is one head of a coin-turning game: then its place, and the first coin's number. */
    Value coin, first_coin;
    /* The vertex that is the ground on which the graph stands, or VALUE_NONE. */
    Value root;
    /* These give answers away, and are VALUE_NONE until report_illustrate sets those that apply: the part's value in a
     * sum; a phrase for each vertex, with the value of a token there; and a phrase that says so. */
    Value value, vertex_values, vertex_key;
} Scene;

/* In these, `field` is the field's name, `order` its index among the game's fields, and `index` is VALUE_NONE unless
 * the field is a list. */
typedef struct ScenePile {
    Value kind, field, order, index, size;
} ScenePile;

typedef struct SceneToken {
    Value kind, field, order, index, place;
    /* The tokens of one field share a letter, which differs between fields as far as there are letters. */
    Value letter;
} SceneToken;

typedef struct SceneVariable {
    Value kind, field, order, value;
} SceneVariable;

typedef enum SiteKind {
    /* `to` counters are taken from a pile. */
    SITE_COUNTERS,
    /* What is left of the pile is split into the piles `to`. */
    SITE_PIECES,
    /* A token goes from `at` to `to`. */
    SITE_TOKEN,
    /* The cell `at` comes to hold the character `to`. */
    SITE_CELL,
    /* The vertex `at` is removed. */
    SITE_VERTEX,
    /* The edge from `at` to `to` is removed. */
    SITE_EDGE,
    /* The coin `at` is turned over. */
    SITE_COIN,
    /* `to` counters are added to a pile. */
    SITE_ADDED,
} SiteKind;

/* A member that does not apply is VALUE_NONE. */
typedef struct MoveSite {
    Value kind, site_kind, field, index, at, to;
} MoveSite;

typedef enum FigureRole {
    /* The position alone. Nothing is ever solved for it, so no format can give the answer away. */
    FIGURE_QUESTION,
    /* A picture of it has the answer too. */
    FIGURE_ANSWER,
    /* The same, but it is no part of the document's text, and only a file of pictures holds it. */
    FIGURE_ASIDE,
} FigureRole;

/* A position, a board or a graph, with a scene for each part. */
typedef struct Figure {
    Value kind, subject, scenes, role;
    /* The user's text, which stands in place of the titles and the verdict; or VALUE_NONE. */
    Value caption;
    /* VALUE_NONE until report_illustrate works out the answer: then a phrase that gives it, the first few winning
     * moves, and how many there are. */
    Value verdict, winning_moves, winning_count;
} Figure;

/* Every legal move of the report's position. The report's field `moves` has a record for each, in the same order. */
typedef struct MoveList {
    Value kind, summary, moves;
} MoveList;

static inline const Scene *as_scene(Value value) { return element_members(value, ELEMENT_SCENE); }
static inline const ScenePile *as_pile(Value value) { return element_members(value, ELEMENT_PILE); }
static inline const SceneToken *as_token(Value value) { return element_members(value, ELEMENT_TOKEN); }
static inline const SceneVariable *as_variable(Value value) { return element_members(value, ELEMENT_VARIABLE); }
static inline const MoveSite *as_site(Value value) { return element_members(value, ELEMENT_SITE); }
static inline const Figure *as_figure(Value value) { return element_members(value, ELEMENT_FIGURE); }

/* The figure of a position, a board or a graph. Nothing is solved. */
Value figure_new(Runtime *rt, Value subject, FigureRole role, Value caption);

/* A caption stands in place of the titles. */
static inline bool figure_has_titles(const Figure *figure) { return figure->caption.kind == VALUE_NONE; }
/* Whether a plain pile is labelled with its game. Even under a caption, piles of different games must be told apart. */
bool figure_names_games(const Figure *figure);
/* What follows the scenes: the caption; or the verdict, a line for each winning move, and perhaps how many there are.
 */
ValueList figure_closing_lines(Runtime *rt, const Figure *figure);
static inline bool figure_line_is_move(const Figure *figure, size_t line) {
    return figure_has_titles(figure) && line >= 1 && line <= figure->winning_moves.count;
}

/* The title, with the part's value if that is known. */
Value scene_title(Runtime *rt, const Scene *scene);
static inline bool scene_is_plain_pile(const Scene *scene) {
    return scene->game.kind == VALUE_GAME && layout_is_one_pile(scene->game.game->layout) &&
           scene->coin.kind == VALUE_NONE;
}

/* The heads of consecutive scenes of one coin game, as one row or grid. A second head at a place starts a new one. */
typedef struct CoinRow {
    uint32_t end;
    bool is_grid;
    /* The bottom left and top right coins. */
    Cell first, last;
    /* For each coin, row by row, its scene if it is a head, or else NULL. */
    const Scene **heads;
} CoinRow;

/* False unless the scene `first` is a head. */
bool coin_row_from(Runtime *rt, Value scenes, uint32_t first, CoinRow *row);
static inline const Scene *coin_row_head(const CoinRow *row, Cell place) {
    return row->heads[(place.y - row->first.y) * (row->last.x - row->first.x + 1) + place.x - row->first.x];
}
/* "H" or "T" */
Value coin_face(Runtime *rt, bool is_head);

/* The cell of a place on a scene's board. */
static inline Cell scene_cell(Value place) {
    return place.kind == VALUE_INTEGER ? (Cell){place.integer, 0}
                                       : (Cell){place.items[0].integer, place.items[1].integer};
}

/* The character that a SITE_CELL comes to hold. */
static inline uint32_t site_content(const MoveSite *site) {
    const char *at = site->to.text;
    return text_next(&at);
}

/* The sites of a traced move (move_sites.c). */
Value sites_of_move(Runtime *rt, Part from, const Move *move);
/* Adds those of the piles and tokens that change, and that no site names yet (field_sites.c). */
void sites_add_differences(Runtime *rt, Part from, const Move *move, ValueList *sites);
/* Whether the sites take one stone of the board from a cell to another, and if so which (board_words.c). */
bool sites_move_a_stone(const Board *board, Value sites, Value *from, Value *to);

/* "n = 3" */
Value scene_variable_words(Runtime *rt, const SceneVariable *variable);
/* "n", or "p[2]" */
const char *scene_pile_name(Runtime *rt, const ScenePile *pile);

#endif
