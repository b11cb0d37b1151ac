#include "hotspots/causes/scene.h"

#include "base/display.h"
#include "hotspots/causes/expression.h"
#include "hotspots/places.h"
#include "machine/hot_path.h"

Scene scene_open(Study *study, const HotSpot *spot) {
    const ProfileIndex *index = run_profile(study->run);
    return (Scene){study, index, spot,
                   build_of(study, site_routine(index, &index->sites.items[spot->site]))};
}

static void follow_hot_path(Scene *scene) {
    const Routine *routine = scene->code->routine;
    bool *is_inside = MEMORY_NEW(bool, routine->instructions),
         *is_inner = MEMORY_NEW(bool, routine->instructions);
    double *heat = MEMORY_NEW(double, routine->instructions);
    for (uint32_t i = 0; i < routine->instructions; i++) {
        is_inside[i] =
            scene->loop == NO_ID || routine_loop_nests(routine, routine->loops[i], scene->loop);
        is_inner[i] = routine->loops[i] != scene->loop;
        if (!is_inner[i]) {
            heat[i] = scene->code->samples[i].time.weight;
            time_add(&scene->time, scene->code->samples[i].time);
        }
    }
    bool repeats = scene->loop != NO_ID;
    IdArray path =
        hot_path_find(&(HotRegion){&scene->code->instructions, is_inside, heat,
                                   repeats ? routine->loop_heads[scene->loop] : 0, repeats});
    scene->steps = iteration_follow(&(IterationPlan){routine->machine, scene->code->operations,
                                                     routine->instructions, is_inside, is_inner,
                                                     path, repeats});
    ARRAY_FREE(path);
    free(is_inside);
    free(is_inner);
    free(heat);
}

/* By instruction: the one that ran before it, or NO_ID. The caller frees the result. */
static uint32_t *find_predecessors(const Scene *scene) {
    const Instructions *code = &scene->code->instructions;
    uint32_t *before = array_of_no_ids(code->count);
    for (uint32_t i = 1; i < code->count; i++)
        if (flow_falls_through(code->items[i - 1].flow))
            before[i] = i - 1;
    for (size_t i = 1; i < scene->steps.count; i++)
        before[scene->steps.items[i].instruction] = scene->steps.items[i - 1].instruction;
    if (scene->loop != NO_ID && scene->steps.count)
        before[scene->steps.items[0].instruction] = ARRAY_LAST(scene->steps).instruction;
    return before;
}

static bool can_be_slow(const Operation *operation) {
    return operation_uses_memory(operation) || operation->is_atomic || operation->is_float ||
           operation->kind == OPERATION_DIVIDE || operation->kind == OPERATION_CALL;
}

/* A processor takes a comparison and its branch as one instruction. A hardware counter's sample
 * comes later than the clock's, by an instruction or two. */
static uint32_t find_culprit(const Scene *scene, const uint32_t *before, uint32_t sampled) {
    enum { SKID_MOST = 2 };
    const Operation *operations = scene->code->operations;
    uint32_t culprit = before[sampled];
    if (culprit == NO_ID)
        return sampled;
    uint32_t test = before[culprit];
    if (operations[culprit].kind == OPERATION_BRANCH && test != NO_ID &&
        operations[test].kind == OPERATION_COMPARE && operations[test].access.loads)
        return test;
    if (text_is(run_text(scene->study->run, scene->index->timing.quantity), QUANTITY_CLOCK))
        return culprit;
    for (uint32_t id = culprit, skid = 0; id != NO_ID && skid <= SKID_MOST; id = before[id], skid++)
        if (can_be_slow(&operations[id]))
            return id;
    return culprit;
}

void scene_read_code(Scene *scene, uint32_t routine, uint32_t loop) {
    scene->code = routine_code(scene->study, routine);
    scene->routine = routine;
    scene->loop = loop;
    follow_hot_path(scene);
    uint32_t *before = find_predecessors(scene);
    scene->waits = MEMORY_NEW(double, scene->code->instructions.count);
    for (uint32_t i = 0; i < scene->code->instructions.count; i++)
        if (scene->code->routine->loops[i] == loop && scene->code->samples[i].time.weight > 0)
            scene->waits[find_culprit(scene, before, i)] +=
                scene->code->samples[i].time.weight / scene->time.weight;
    free(before);
}

void scene_close(Scene *scene) {
    ARRAY_FREE(scene->steps);
    free(scene->waits);
}

static OwnFrame frame_of(const Scene *scene, uint32_t instruction) {
    return own_frame_at(scene->study, scene->code->routine, instruction);
}

static bool is_same_place(OwnFrame a, OwnFrame b) {
    return a.function == b.function && a.place.line == b.place.line &&
           a.place.column == b.place.column;
}

/* GCC may let the place of the code before a loop run on into the loop. That shows where the rest
 * of the loop is another function's. Returns the first step that has a place of its own. */
static const Step *skip_inherited_place(const Scene *scene, const Step *step) {
    const Step *first = scene->steps.items, *end = first + scene->steps.count, *own = first;
    if (scene->loop == NO_ID || !first->instruction)
        return step;
    OwnFrame before = frame_of(scene, first->instruction - 1);
    while (own < end && is_same_place(frame_of(scene, own->instruction), before))
        own++;
    if (step >= own || own == end)
        return step;
    for (const Step *other = own; other < end; other++)
        if (frame_of(scene, other->instruction).function == before.function)
            return step;
    return own;
}

/* Where the compiler gave an instruction no line, that of the next one that has one will do. */
OwnFrame scene_frame(const Scene *scene, const Step *step) {
    step = skip_inherited_place(scene, step);
    OwnFrame frame = frame_of(scene, step->instruction);
    for (const Step *next = step + 1;
         !frame.place.line && next < scene->steps.items + scene->steps.count; next++) {
        frame = frame_of(scene, next->instruction);
        frame.place.column = 0;
    }
    return frame;
}

static Text line_of(const Scene *scene, uint32_t function, OwnFrame frame) {
    Text line = frame.is_own
                    ? source_place_text(code_source_place(scene->study, function, frame.place))
                    : TEXT("");
    return scene->build.language == LANGUAGE_FORTRAN ? text_head(line, text_find(line, "!")) : line;
}

Text scene_line(const Scene *scene, const Step *step) {
    return line_of(scene, scene->code->routine->function, scene_frame(scene, step));
}

Text scene_statement(const Scene *scene, const Step *step) {
    return statement_at(scene_line(scene, step), scene_frame(scene, step).place.column);
}

Text scene_access(const Scene *scene, const Step *step) {
    return access_at(scene_line(scene, step), scene_frame(scene, step).place.column,
                     step->operation->access.stores);
}

bool scene_shares_source(const Scene *scene, uint32_t instruction, uint32_t other) {
    const Stretch *a = routine_stretch(scene->code->routine, instruction),
                  *b = routine_stretch(scene->code->routine, other);
    return a && b && a->place.line && a->call == b->call && a->place.line == b->place.line &&
           a->place.column == b->place.column;
}

bool scene_feeds(const Scene *scene, const Step *maker, const Step *user) {
    for (size_t i = 0; i < COUNT_OF(user->makers); i++)
        if (scene_step(scene, user->makers[i]) == maker)
            return true;
    return false;
}

bool scene_carries(const Scene *scene, const Step *start) {
    bool *is_visited = MEMORY_NEW(bool, scene->steps.count);
    IdArray pending = {0};
    uint32_t own = (uint32_t)(start - scene->steps.items);
    ARRAY_PUSH(pending, own);
    while (pending.count && !is_visited[own]) {
        const Step *step = &scene->steps.items[pending.items[--pending.count]];
        for (size_t i = 0; i < COUNT_OF(step->makers); i++) {
            if (step->makers[i] != NO_ID && !is_visited[step->makers[i]]) {
                is_visited[step->makers[i]] = true;
                ARRAY_PUSH(pending, step->makers[i]);
            }
        }
    }
    bool needs = is_visited[own];
    free(is_visited);
    ARRAY_FREE(pending);
    return needs;
}

Suspects scene_suspects(const Scene *scene, StepTest test) {
    Suspects found = {0};
    ARRAY_EACH(step, scene->steps) {
        if (!test(scene, step))
            continue;
        found.count++;
        found.wait += scene_wait(scene, step);
        if (!found.worst || scene_wait(scene, step) > scene_wait(scene, found.worst))
            found.worst = step;
    }
    return found;
}

void claim_add(Claim *claim, Value value) {
    ARRAY_PUSH(claim->values, value);
}

bool claim_wait(Claim *claim, const char *cause, Suspects suspects, double least) {
    claim->cause = cause;
    claim->evidence = "seen.wait";
    claim->step = suspects.worst;
    claim->share = suspects.wait;
    claim_add(claim, value_if(suspects.count > 1, value_count("others", suspects.count - 1)));
    return suspects.worst && suspects.wait >= least;
}

bool claim_flags(const Scene *scene, Claim *claim, const char *remedy, const char *flags) {
    Buffer missing = {0};
    build_add_missing_flags(&missing, &scene->build, flags);
    Text kept = arena_keep(&scene->study->arena, &missing);
    if (kept.length) {
        claim->remedy = remedy;
        claim_add(claim, value_text("flags", kept));
    }
    return kept.length > 0;
}

Text claim_helpers_call(const Scene *scene, Claim *claim) {
    const HotSpot *spot = scene->spot;
    if (spot->kind != SPOT_LOOP || scene_frame(scene, claim->step).function == spot->frame.function)
        return TEXT("");
    claim->frame = own_frame_within(scene->study, scene->code->routine, claim->step->instruction,
                                    spot->frame.function);
    return whole_call_at(line_of(scene, spot->function, claim->frame), claim->frame.place.column);
}

Value value_code(Study *study, const char *name, Text code) {
    enum { CODE_WIDTH = 48 };
    Buffer quoted = {0};
    buffer_add_char(&quoted, '`');
    display_add_cut(&quoted, code, CODE_WIDTH, CUT_END);
    buffer_add_char(&quoted, '`');
    return value_if(code.length, value_text(name, arena_keep(&study->arena, &quoted)));
}

/* Where it is not clear which access is meant, the whole statement is quoted. Without a column, the
 * line may be only that of a neighbouring instruction. */
Value value_access(const Scene *scene, const char *name, const Step *step) {
    Text access = scene_access(scene, step), statement = scene_statement(scene, step);
    bool may_hold_it = scene_frame(scene, step).place.column || text_contains(statement, "[");
    if (access.length || !statement.length || !may_hold_it)
        return value_code(scene->study, name, access);
    return value_text(name, arena_printf(&scene->study->arena, "an access in %s",
                                         value_code(scene->study, name, statement).cell.text.data));
}

static void place_claim(const Scene *scene, const Claim *claim, Diagnosis *diagnosis) {
    if (claim->site) {
        diagnosis->function = claim->site->function;
        diagnosis->frame = own_frame_of_site(scene->study, claim->site);
        diagnosis->routine = claim->site->routine;
        diagnosis->instruction = claim->site->instruction;
    } else if (claim->step) {
        diagnosis->routine = scene->routine;
        diagnosis->instruction = claim->step->instruction;
        OwnFrame frame = claim->frame.is_own ? claim->frame : scene_frame(scene, claim->step);
        if (frame.is_own) {
            diagnosis->function = scene->code->routine->function;
            diagnosis->frame = frame;
        }
    }
}

static Text instruction_text(Study *study, const Diagnosis *diagnosis) {
    if (diagnosis->routine == NO_ID ||
        diagnosis->instruction >=
            run_profile(study->run)->routines.items[diagnosis->routine].instructions)
        return TEXT("");
    Buffer text = {0};
    routine_code_add_text(&text, study, routine_code(study, diagnosis->routine),
                          diagnosis->instruction);
    return arena_keep(&study->arena, &text);
}

void claim_word(const Scene *scene, Claim *claim, Diagnosis *diagnosis) {
    Study *study = scene->study;
    place_claim(scene, claim, diagnosis);
    Text line = line_of(scene, diagnosis->function, diagnosis->frame);
    uint32_t column = diagnosis->frame.place.column;
    claim_add(claim, value_code(study, "statement", statement_at(line, column)));
    if (claim->step)
        claim_add(claim, value_access(scene, "access", claim->step));
    claim_add(claim, value_code(study, "instruction",
                                claim->step ? instruction_text(study, diagnosis) : TEXT("")));
    claim_add(claim, value_rounded("share", claim->share * 100));
    Values values = {claim->values.items, claim->values.count};
    Time whole = claim->step ? scene->time : scene->spot->time;
    diagnosis->cause = wording_find(claim->cause);
    diagnosis->words = phrase(&study->arena, claim->cause, values);
    diagnosis->evidence = phrase(&study->arena, claim->evidence, values);
    diagnosis->remedy =
        claim->remedy ? phrase(&study->arena, claim->remedy, values) : claim->remark_advice;
    diagnosis->blamed =
        (Time){(uint64_t)((double)whole.samples * claim->share), whole.weight * claim->share};
    diagnosis->group = claim->group;
    diagnosis->speaks_for_its_kind = claim->speaks_for_its_kind;
    diagnosis->is_aftermath = claim->is_aftermath;
}
