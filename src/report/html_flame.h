/* The flame graph as inline SVG. Its widths are percentages, so it fits any screen without a
 * script; data/html/page.js adds zooming. */
#ifndef OPTSCOPE_REPORT_HTML_FLAME_H
#define OPTSCOPE_REPORT_HTML_FLAME_H

#include "core/query.h"

/* Adds a section for the query's runs, or nothing if one of them lacks call chains. The filter is
 * one on the columns of `calls`. */
void html_add_flame_graph(Buffer *out, const Query *query, Text filter);

#endif
