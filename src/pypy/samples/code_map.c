#include "pypy/samples/code_map.h"

enum { PAGE_BITS = 12 };

CodeMap code_map_make(const JitIndex *index) {
    CodeMap map = {index};
    for (uint32_t id = 0; id < index->traces.count; id++) {
        const JitCode *code = &index->traces.items[id].code;
        for (uint64_t page = code->start >> PAGE_BITS;
             code->start && page <= code->end >> PAGE_BITS; page++) {
            uint32_t number = KEYSET_ADD(&map.pages, page);
            ARRAY_COVER(map.traces, number);
            ARRAY_PUSH(map.traces.items[number], id);
        }
    }
    return map;
}

void code_map_free(CodeMap *map) {
    ARRAY_EACH(list, map->traces)
        ARRAY_FREE(*list);
    ARRAY_FREE(map->traces);
    keyset_free(&map->pages);
}

static IdArray traces_near(const CodeMap *map, uint64_t address) {
    uint64_t page = address >> PAGE_BITS;
    uint32_t number = KEYSET_FIND(&map->pages, page);
    return number < map->traces.count ? map->traces.items[number] : (IdArray){0};
}

static bool holds(const JitTrace *trace, uint32_t log, uint64_t address) {
    return (log == NO_ID || trace->log == log) && address >= trace->code.start &&
           address < trace->code.end;
}

bool code_map_holds(const CodeMap *map, uint32_t log, uint64_t address) {
    IdArray near = traces_near(map, address);
    ARRAY_EACH(id, near)
        if (holds(&map->index->traces.items[*id], log, address))
            return true;
    return false;
}

void code_map_list(const CodeMap *map, uint32_t log, uint64_t address, KeySet *traces) {
    IdArray near = traces_near(map, address);
    ARRAY_EACH(id, near)
        if (holds(&map->index->traces.items[*id], log, address))
            KEYSET_ADD(traces, *id);
}

uint32_t code_map_find(const CodeMap *map, uint32_t log, uint64_t address, TickRange when) {
    IdArray near = traces_near(map, address);
    uint32_t found = NO_ID;
    ARRAY_EACH(id, near) {
        const JitTrace *trace = &map->index->traces.items[*id];
        if (!holds(trace, log, address) || trace->code.tick > when.latest)
            continue;
        bool may_have_come_later = !trace->code.tick || trace->code.tick > when.earliest;
        if (found != NO_ID && may_have_come_later)
            return NO_ID;
        found = *id;
    }
    return found;
}

/* Operations that need no code have the offset of the next one, so the last that fits is it. */
uint32_t code_map_operation(const CodeMap *map, uint32_t trace_id, uint64_t address) {
    const JitTrace *trace = &map->index->traces.items[trace_id];
    if (address >= trace->code.operations_end)
        return NO_ID;
    uint32_t found = NO_ID;
    for (uint32_t id = trace->first_op; id < trace->first_op + trace->op_count; id++) {
        uint32_t offset = map->index->ops.items[id].offset;
        if (offset == NO_ID)
            continue;
        if (offset > address - trace->code.start)
            break;
        found = id;
    }
    return found;
}
