#include "hotspots/views/rows.h"

#include "base/number.h"
#include "base/path.h"

const char profile_how_to_capture[] =
    "No profile is loaded. Compile with -g, and then:\n"
    "  optscope --run ./app\n"
    "or record one yourself:\n"
    "  perf record -e cpu-clock --call-graph dwarf ./app && optscope perf.data";

bool profile_exists(const Run *run) {
    return run_timing(run) != NULL;
}

Cell code_file_cell(const Run *run, CodePlace place) {
    return cell_text(code_file_name(run, place.file));
}

Cell code_line_cell(CodePlace place) {
    return place.file == NO_ID ? CELL_UNKNOWN : cell_count(place.line);
}

Cell time_bar_cell(Time time, double most_weight) {
    return cell_real(time.weight > 0 ? time.weight * 100 / most_weight : 0);
}

Text time_summary(Arena *arena, const Run *run, Time time) {
    return arena_printf(arena, "%s sample%s of %s", COUNTED(time.samples),
                        run_text(run, run_timing(run)->event).data);
}

/* Builds stand in different folders and may have different names, and Rust's symbols hold a hash
 * that demangling drops. */
void function_add_key(Buffer *key, Study *study, uint32_t id) {
    const TimedFunction *function = &run_timing(study->run)->functions.items[id];
    Text name = study_readable(study, function->symbol);
    Buffer plain = {0};
    /* Of Rust's two manglings, one gives <Type>::method and the other Type::method. */
    if (!text_contains(name, " as ") && text_take(&name, "<"))
        buffer_add(&plain, text_take_field(&name, ">"));
    buffer_add(&plain, name);
    table_key_add(key, cell_text(buffer_text(&plain)));
    buffer_free(&plain);
    if (function->symbol == NO_ID)
        table_key_add(key, cell_text(path_ending(run_text(study->run, function->binary), 1)));
}
