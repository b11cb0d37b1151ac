/* What the compiler said about code that takes time. `line` is NO_ID for a whole function. */
#ifndef OPTSCOPE_HOTSPOTS_VIEWS_HOT_LINE_H
#define OPTSCOPE_HOTSPOTS_VIEWS_HOT_LINE_H

#include "core/view.h"

void hot_line_describe(Study *study, uint32_t function, uint32_t line, Detail *detail);
void hot_line_add_links(Study *study, uint32_t function, uint32_t line, Links *links);

#endif
