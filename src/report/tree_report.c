/* `tree`: the positions that play can reach, nearest first. The edges are listed in the order of their parents. */
#include "base/keytable.h"
#include "report/document.h"
#include "report/players.h"
#include "report/reports.h"
#include "report/words.h"
#include "value/collection.h"
#include "value/pack.h"

typedef struct Branch {
    uint32_t to;
    const char *words;
    /* MOVERS_BOTH only in an impartial tree. */
    Movers mover;
    bool wins;
} Branch;

typedef struct TreeNode {
    Value position, value, outcome;
    /* Who is to move, if the players take turns. */
    Movers movers;
    bool expanded;
    VECTOR(Branch) branches;
} TreeNode;

typedef struct Tree {
    Runtime *rt;
    bool is_partizan;
    KeyTable keys;
    VECTOR(TreeNode) nodes;
} Tree;

static const Buffer *key_of(Runtime *rt, Value position, Movers movers) {
    Buffer *key = store_empty_key(rt);
    buffer_add_byte(key, (char)movers);
    pack_value(key, position);
    return key;
}

static uint32_t find_node(const Tree *tree, Value position, Movers movers) {
    const Buffer *key = key_of(tree->rt, position, movers);
    return keytable_find(&tree->keys, key->data, key->size);
}

/* Beside partizan positions, an impartial one of value 2 is *2, since 2 is another game. */
static Value node_value(const Tree *tree, Value position) {
    return tree->is_partizan ? position_form(tree->rt, position) : solver_value(tree->rt, position);
}

static uint32_t add_node(Tree *tree, Value position, Movers movers) {
    Runtime *rt = tree->rt;
    arena_push(&rt->scratch, &tree->nodes,
               (TreeNode){position, node_value(tree, position), position_outcome(rt, position), .movers = movers});
    const Buffer *key = key_of(rt, position, movers);
    return keytable_add(rt, &tree->keys, key->data, key->size);
}

static void add_branches(Tree *tree, uint32_t index, Options options, Movers mover, Movers next) {
    Runtime *rt = tree->rt;
    Value position = tree->nodes.items[index].position;
    for (size_t i = 0; i < options.count; i++) {
        Value result = option_result(rt, position, &options.items[i]),
              words = words_option(rt, position, &options.items[i]);
        if (mover != MOVERS_BOTH) words = words_by_player(rt, first_of(mover), words);
        uint32_t known = find_node(tree, result, next);
        Branch branch = {known == KEY_ABSENT ? add_node(tree, result, next) : known, phrase_text(rt, words), mover,
                         solver_outcome_for(rt, result, player_other(first_of(mover))) == OUTCOME_P};
        arena_push(&rt->scratch, &tree->nodes.items[index].branches, branch);
    }
}

/* A position shows all its moves or none. The first always does. */
static void expand(Tree *tree, uint32_t index, uint64_t most) {
    Runtime *rt = tree->rt;
    Value position = tree->nodes.items[index].position;
    Movers movers = tree->nodes.items[index].movers,
           next = movers == MOVERS_BOTH ? movers : movers_of(player_other(first_of(movers)));
    Options options = options_for(rt, position, movers, true);
    size_t fresh = 0;
    for (size_t i = 0; i < options.count; i++)
        fresh += find_node(tree, option_result(rt, position, &options.items[i]), next) == KEY_ABSENT;
    if (index > 0 && fresh > 0 && tree->nodes.count + fresh > most) return;
    if (!tree->is_partizan) add_branches(tree, index, options, MOVERS_BOTH, next);
    for (Player player = first_of(movers); tree->is_partizan && player <= last_of(movers); player++)
        add_branches(tree, index, player_options(rt, position, player, true), movers_of(player), next);
    tree->nodes.items[index].expanded = true;
}

static Value finish(Tree *tree) {
    Runtime *rt = tree->rt;
    ValueList nodes = {0}, edges = {0};
    bool complete = true;
    for (size_t index = 0; index < tree->nodes.count; index++) {
        const TreeNode *node = &tree->nodes.items[index];
        complete &= node->expanded;
        arena_push(&rt->scratch, &nodes,
                   RECORD(rt, "node", {"position", node->position}, {"value", node->value}, {"outcome", node->outcome},
                          {"expanded", value_truth(node->expanded)}));
        for (size_t i = 0; i < node->branches.count; i++) {
            Branch branch = node->branches.items[i];
            arena_push(&rt->scratch, &edges,
                       RECORD(rt, "edge", {"parent", value_integer((int64_t)index)},
                              {"child", value_integer(branch.to)}, {"words", value_string(branch.words)},
                              {"winning", value_truth(branch.wins)},
                              {tree->is_partizan ? "player" : NULL, movers_value(branch.mover)}));
        }
    }
    Document doc = document_new(rt);
    document_add(&doc, element_bare(rt, ELEMENT_TREE));
    if (!complete)
        document_add(&doc, PLURAL(rt, "tree.incomplete",
                                  "Only the nearest position is included; tree(p, 500) would take in more.",
                                  "Only the nearest {count} positions are included; tree(p, 500) would take in more.",
                                  {"count", phrase_count(nodes.count)}));
    return DOCUMENT_REPORT(&doc, "tree", {"nodes", list_value(nodes)}, {"edges", list_value(edges)},
                           {"complete", value_truth(complete)});
}

Value report_tree(Runtime *rt, Value position, Movers movers, int64_t most_positions) {
    Tree tree = {.rt = rt, .is_partizan = is_partizan(position)};
    Cleanup cleanup;
    cleanup_push(rt, &cleanup, keytable_cleanup, &tree.keys);
    for (uint32_t index = add_node(&tree, position, tree.is_partizan ? movers : MOVERS_BOTH); index < tree.nodes.count;
         index++)
        expand(&tree, index, (uint64_t)most_positions);
    cleanup_pop(rt, &cleanup);
    keytable_free(rt, &tree.keys);
    return finish(&tree);
}
