/* A picture as SVG, for a file of its own or for a page. */
#ifndef GRUNDY_RENDER_SVG_H
#define GRUNDY_RENDER_SVG_H

#include "base/buffer.h"
#include "render/canvas.h"

void svg_add_canvas(Buffer *out, const Canvas *canvas);
/* Adds text that stays text in SVG and HTML, though not in an attribute. */
void svg_add_text(Buffer *out, const char *text, size_t size);

#endif
