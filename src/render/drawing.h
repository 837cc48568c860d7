/* What can be drawn on a canvas. Each has a file. */
#ifndef GRUNDY_RENDER_DRAWING_H
#define GRUNDY_RENDER_DRAWING_H

#include "render/canvas.h"
#include "report/table_report.h"

void draw_table(Canvas *canvas, const Table *table);
void draw_chart(Canvas *canvas, const Table *table);
void draw_figure(Canvas *canvas, Value element);
/* The graph of positions of a report that has an ELEMENT_TREE. */
void draw_tree(Canvas *canvas, Value report);
/* That of a report that has an ELEMENT_THERMOGRAPH. */
void draw_thermograph(Canvas *canvas, Value report);
/* One block of a report, if it has a picture. */
void draw_picture(Canvas *canvas, Value block, Value report);
/* All the pictures of a report. A hand-out has its texts too. */
void draw_report(Canvas *canvas, Value report);

#endif
