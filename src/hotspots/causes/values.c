#include "hotspots/causes/values.h"

#include "base/number.h"

/* How many instructions before and after a step are looked at. */
enum { REACH = 12 };

/* A value to be worked out from a snapshot: first + second * scale + offset. */
typedef struct {
    uint8_t first, second, scale;
    int64_t offset;
} Formula;

static void add_snapshots(Seen *seen, const Snapshots *snapshots, Formula formula) {
    for (size_t i = 0; snapshots && i < snapshots->kept.count && seen->count < SEEN_MOST; i++) {
        const Registers *registers = &snapshots->kept.items[i];
        uint64_t first = 0, second = 0;
        if ((formula.first == REG_NONE || registers_get(registers, formula.first, &first)) &&
            (formula.second == REG_NONE || registers_get(registers, formula.second, &second)))
            seen->items[seen->count++] = first + second * formula.scale + (uint64_t)formula.offset;
    }
}

static bool spoils(const Step *step, Formula formula) {
    const Operation *operation = step->operation;
    return operation->kind == OPERATION_CALL || operation->kind == OPERATION_UNKNOWN ||
           operation_writes(operation, formula.first) ||
           operation_writes(operation, formula.second);
}

static int rising(const void *first, const void *second) {
    const uint64_t *a = first, *b = second;
    return ORDER(*a, *b);
}

/* A chase's load that puts the next link in place of its own leaves an address that serves as
 * well. In a tree, it may put it in place of the choice of child. */
static bool renews_link(const Step *step) {
    return step->is_chase && (step->index.kind == MOTION_CHASED ||
                              !operation_writes(step->operation, step->operation->access.index));
}

/* A sample shows the registers before its instruction runs. So those near the step will do, as long
 * as nothing between them and the step writes the registers. */
static Seen gather(const Scene *scene, const Step *step, Formula formula) {
    Seen seen = {0};
    size_t count = scene->steps.count, own = (size_t)(step - scene->steps.items);
    bool wraps = scene->loop != NO_ID;
    size_t after = 0;
    for (; after < MIN(REACH, count) && (wraps || own + after < count); after++) {
        const Step *at = &scene->steps.items[(own + after) % count];
        add_snapshots(&seen, scene->code->samples[at->instruction].snapshots, formula);
        if (spoils(at, formula) && !renews_link(at))
            break;
    }
    for (size_t before = 1; before < REACH && before + after < count && (wraps || before <= own);
         before++) {
        const Step *at = &scene->steps.items[(own + count - before) % count];
        if (spoils(at, formula))
            break;
        add_snapshots(&seen, scene->code->samples[at->instruction].snapshots, formula);
    }
    array_sort(seen.items, seen.count, sizeof *seen.items, rising);
    return seen;
}

Seen seen_input(const Scene *scene, const Step *step, uint8_t reg) {
    return gather(scene, step, (Formula){reg, REG_NONE});
}

Seen seen_addresses(const Scene *scene, const Step *step) {
    const Access *access = &step->operation->access;
    return gather(scene, step,
                  (Formula){access->base, access->index, access->scale, access->offset});
}

Seen seen_in(const Snapshots *snapshots, uint8_t reg) {
    Seen seen = {0};
    add_snapshots(&seen, snapshots, (Formula){reg, REG_NONE});
    array_sort(seen.items, seen.count, sizeof *seen.items, rising);
    return seen;
}

bool seen_is_telling(const Seen *seen) {
    enum { TELLING_LEAST = 5 };
    return seen->count >= TELLING_LEAST;
}

bool seen_is_constant(const Seen *seen) {
    return seen_is_telling(seen) && seen->items[0] == seen->items[seen->count - 1];
}

uint64_t seen_median(const Seen *seen) {
    return seen->items[seen->count / 2];
}

/* Among n addresses that are spread evenly, the median gap is about 0.7 / n of the whole. */
uint64_t seen_spread(const Seen *seen) {
    Seen gaps = {0};
    for (size_t i = 1; i < seen->count; i++)
        gaps.items[gaps.count++] = seen->items[i] - seen->items[i - 1];
    array_sort(gaps.items, gaps.count, sizeof *gaps.items, rising);
    uint64_t range = gaps.count ? seen->items[seen->count - 1] - seen->items[0] : 0;
    return (uint64_t)fmin((double)range, (double)seen_median(&gaps) * 3 * (double)seen->count);
}

bool seen_in_cache(const Scene *scene, const Step *step) {
    Seen addresses = seen_addresses(scene, step);
    return seen_is_telling(&addresses) && seen_spread(&addresses) < SPREAD_LEAST;
}

Value value_bytes(Study *study, const char *name, uint64_t bytes) {
    const uint64_t KB = 1 << 10, MB = 1 << 20;
    if (bytes >= 2 * MB)
        return value_text(name,
                          arena_printf(&study->arena, "%s MB", GROUPED((bytes + MB / 2) / MB)));
    if (bytes >= 4 * KB)
        return value_text(name,
                          arena_printf(&study->arena, "%s KB", GROUPED((bytes + KB / 2) / KB)));
    return value_text(name, arena_printf(&study->arena, "%s byte%s", COUNTED(bytes)));
}
