#include "pypy/read/addresses.h"

/* Far more than any trace needs, so that a damaged line cannot claim other traces' samples. */
enum { CODE_BYTES_MOST = 1 << 26 };

static bool read_heading(AddressReader *reader, Text line) {
    AddressReader found = {.is_bridge = text_take(&line, "bridge out of Guard 0x")};
    bool has_id = found.is_bridge
                      ? text_take_hex(&line, &found.id)
                      : text_take(&line, "Loop ") && text_take_decimal(&line, &found.id);
    line = text_from(line, text_find_last(line, " has address "));
    text_take_field(&line, " to 0x");
    if (!has_id || !text_take_hex(&line, &found.code.operations_end))
        return false;
    found.code.end = found.code.operations_end;
    *reader = found;
    return true;
}

bool pypy_addresses_read_line(AddressReader *reader, Text line) {
    line = text_trim(line);
    if (read_heading(reader, line))
        return true;
    Text label = text_take_field(&line, ": 0x");
    uint64_t address;
    if (!text_take_hex(&line, &address) || line.length)
        return false;
    if (text_is(label, "end") && address - reader->code.operations_end < CODE_BYTES_MOST)
        reader->code.end = address;
    return true;
}

/* What the offsets count from has changed between versions of PyPy. The end of the operations is
 * given in both ways in all of them. */
void pypy_addresses_place(AddressReader *reader, JitTrace *trace, uint32_t end_offset) {
    bool is_own = reader->id == trace->id &&
                  reader->is_bridge == (trace->kind == JIT_TRACE_BRIDGE) &&
                  trace->kind != JIT_TRACE_HEADLESS;
    if (is_own && end_offset < CODE_BYTES_MOST && end_offset < reader->code.operations_end) {
        trace->code = reader->code;
        trace->code.start = reader->code.operations_end - end_offset;
    }
    *reader = (AddressReader){0};
}
