#include "rpython/index.h"

const Producer rpython_producer = {"RPython"};

void graph_index_merge(GraphIndex *index, const GraphIndex *more, const MergeMap *map) {
    ARRAY_EACH(original, more->stages) {
        Stage stage = *original;
        stage.input += map->first_input;
        stage.heading = merge_string(map, stage.heading);
        ARRAY_PUSH(index->stages, stage);
    }
    ARRAY_EACH(original, more->graphs) {
        Graph graph = *original;
        graph.input += map->first_input;
        graph.name = merge_string(map, graph.name);
        graph.hash = merge_string(map, graph.hash);
        ARRAY_PUSH(index->graphs, graph);
    }
}

void graph_index_free(GraphIndex *index) {
    ARRAY_FREE(index->stages);
    ARRAY_FREE(index->graphs);
}
