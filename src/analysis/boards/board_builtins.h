/* Symbolic models of the built-ins that read a board or graph. For example, `cells(b, "x")` is the list of all the
 * cells, each on the condition that its site holds `x`. */
#ifndef GRUNDY_ANALYSIS_BOARDS_BOARD_BUILTINS_H
#define GRUNDY_ANALYSIS_BOARDS_BOARD_BUILTINS_H

#include "analysis/boards/symbolic_value.h"
#include "value/board.h"

/* NO_SITE beyond the edge. */
uint32_t site_of_cell(const Sites *sites, Cell cell);
/* The condition for the cell, which may be beyond the edge, to hold this character now. */
Cube model_cell_holds(Executor *executor, Cell cell, uint32_t character);
/* The condition for the graph still to have this one of its edges. */
Cube model_edge_exists(Executor *executor, uint32_t index);

SymbolicValue model_cell_content(Executor *executor, Cell cell);
/* The ways for `in_line(b, text)` to be true. */
Cases model_in_line(Executor *executor, Value text);
/* A built-in of the board or graph, and of one more argument or VALUE_NONE. */
SymbolicValue model_builtin(Executor *executor, const Builtin *builtin, Value argument);

#endif
