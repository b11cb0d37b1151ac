/* Time in a library or the kernel, on behalf of one of the person's calls. */
#include "hotspots/causes/callees.h"
#include "hotspots/causes/plain_loops.h"
#include "hotspots/causes/values.h"
#include "hotspots/places.h"

static const double share_least = 0.4;

static bool is_lock(Text symbol) {
    Text name = plain_c_name(symbol);
    text_take(&name, "_");
    return text_starts(name, "pthread_mutex_") || text_starts(name, "pthread_rwlock_") ||
           text_starts(name, "pthread_spin_") || text_contains(symbol, "sync.(*Mutex)") ||
           text_contains(symbol, "lock_contended");
}

bool find_lock(const Scene *scene, Claim *claim) {
    double share = scene->spot->kind == SPOT_CALL ? share_through(scene, is_lock) : 0;
    *claim = (Claim){"atomic.lock", "seen.library", "remedy.lock-once", .share = share,
                     .group = GROUP_LOCKS};
    claim_add(claim, callee_value(scene));
    return share >= share_least;
}

static bool transfers(Text symbol) {
    return word_is_among(plain_c_name(symbol), "read write pread pwrite pread64 pwrite64 send recv "
                                               "sendto recvfrom syscall.read syscall.write");
}

static bool waits_or_starts(Text symbol) {
    static const char *const parts[] = {"futex", "sleep", "poll",  "wait", "select",
                                        "yield", "fork",  "clone", "exec", "spawn",
                                        "exit",  "sync",  "GOMP"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (text_contains(symbol, parts[i]))
            return true;
    return false;
}

/* What a read or a write was asked to transfer; 0 if the registers were not recorded. */
static uint64_t transfer_size(const Scene *scene, uint32_t site) {
    const ProfileIndex *index = scene->index;
    for (uint32_t id = 0; id < index->snapshot_addresses.count; id++) {
        if (index->address_sites.items[*KEYSET_AT(&index->snapshot_addresses, uint32_t, id)] !=
            site)
            continue;
        const Routine *caller = site_routine(index, &index->sites.items[scene->spot->site]);
        Seen sizes = seen_in(&index->snapshots.items[id], machine_argument(caller->machine, 2));
        return seen_is_telling(&sizes) && caller->instructions ? seen_median(&sizes) : 0;
    }
    return 0;
}

static const char *buffer_remedy(Language language) {
    switch (language) {
    case LANGUAGE_RUST: return "remedy.buffer-rust";
    case LANGUAGE_GO: return "remedy.buffer-go";
    case LANGUAGE_CXX: return "remedy.buffer-cxx";
    default: return "remedy.buffer";
    }
}

/* Where the kernel may not be sampled, its time is missing, but the instruction after the call
 * still gets samples. */
bool find_system_call(const Scene *scene, Claim *claim) {
    enum { BLOCK_BYTES = 1024 };
    double weight = 0, most = 0;
    uint32_t hottest = NO_ID;
    ARRAY_EACH(id, scene->spot->stacks) {
        const Stack *stack = &scene->index->stacks.items[*id];
        uint32_t site =
            profile_node(scene->index, node_in_program(scene->study->run, stack->node))->site;
        if (!scene->index->sites.items[site].follows_system_call)
            continue;
        weight += stack->time.weight;
        if (stack->time.weight > most)
            hottest = site;
        most = fmax(most, stack->time.weight);
    }
    if (scene->spot->kind == SPOT_FOREIGN || weight < share_least * scene->spot->time.weight ||
        hottest == NO_ID)
        return false;
    *claim = (Claim){"system-call", "seen.kernel", .share = weight / scene->spot->time.weight};
    claim_add(claim, callee_value(scene));
    if (2 * share_through(scene, transfers) > claim->share) {
        uint64_t size = transfer_size(scene, hottest);
        claim_add(claim, value_if(size, value_bytes(scene->study, "size", size)));
        claim->remedy = size < BLOCK_BYTES && (size || spot_is_in_loop(scene))
                            ? buffer_remedy(scene->build.language)
                            : NULL;
    } else if (spot_is_in_loop(scene) && 2 * share_through(scene, waits_or_starts) < claim->share) {
        claim->remedy = "remedy.ask-once";
    }
    return true;
}

typedef enum {
    KIND_PLAIN,
    KIND_ALLOCATING /* but that is not the point */,
    KIND_MATH,
    KIND_POWER,
    KIND_DIVISION
} CallKind;

typedef struct {
    const char *names; /* as callee_value gives them, or the part of that after its class */
    const char *remedy;
    /* Of the run. A program that spends a tenth of its time on copying may well have to. */
    unsigned percent_least;
    CallKind kind;
} KnownCall;

static const KnownCall known_calls[] = {
    {"udivti3 umodti3 divti3 modti3 udivmodti4", NULL, 0, KIND_DIVISION},
    {"fmod fmodf math.Mod", "remedy.subtract", 0},
    {"pow powf powl powi math.Pow", "remedy.multiply", 0, KIND_POWER},
    {"exp expf exp2 exp2f log logf log2 log2f log10 log10f ln sin sinf cos cosf sincos sincosf tan "
     "tanf tanh tanhf atan atanf atan2 atan2f "
     "math.Exp math.Log math.Sin math.Cos",
     "remedy.table", 10, KIND_MATH},
    {"strlen strnlen wcslen", "remedy.length", 10},
    {"strcat strncat", "remedy.append", 0},
    {"strcmp strncmp strcasecmp memcmp bcmp find contains slices.Index slices.Contains",
     "remedy.lookup", 20},
    {"memmove vector::erase vector::insert string::erase string::insert Vec::remove "
     "Vec::insert String::remove String::insert",
     "remedy.no-shifting", 20},
    {"memcpy memset", "remedy.less-copying", 40},
    {"sprintf snprintf fmt.Sprintf fmt.Sprint", "remedy.own-formatting", 20},
    {"sscanf fscanf scanf", "remedy.own-parsing", 20},
    {"getc fgetc putc fputc getchar putchar", "remedy.blocks", 20},
    {"rand random", "remedy.own-random", 20},
    {"qsort qsort_r", "remedy.sort-less", 10},
    {"dynamic_cast", "remedy.no-cast", 20},
    {"getenv localtime localtime_r mktime", "remedy.hoist", 10},
    {"regcomp regex regexp.MustCompile regexp.Compile regexp.MatchString", "remedy.hoist", 10,
     KIND_ALLOCATING},
};

static const KnownCall *find_by_name(Text name) {
    size_t scope = text_find_last(name, "::");
    bool is_keyed = text_contains(name, "map::") || text_contains(name, "set::") ||
                    text_contains(name, "Map::") || text_contains(name, "Set::");
    Text last = scope == TEXT_NOT_FOUND || is_keyed ? name : text_from(name, scope + 2);
    for (size_t i = 0; i < COUNT_OF(known_calls); i++)
        if (word_is_among(name, known_calls[i].names) || word_is_among(last, known_calls[i].names))
            return &known_calls[i];
    return NULL;
}

/* By what the person wrote, or else by what the instruction calls. */
static const KnownCall *find_known(const Scene *scene, Text written) {
    const KnownCall *known = find_by_name(written);
    StringId called = site_callee(scene->index, &scene->index->sites.items[scene->spot->site]);
    if (known || called == NO_ID)
        return known;
    known = find_by_name(plain_c_name(run_text(scene->study->run, called)));
    bool is_inside_container = scene->spot->frame.library != NO_ID && known &&
                               known->percent_least > 0 && known->kind <= KIND_ALLOCATING;
    return is_inside_container ? NULL : known;
}

/* Whether the call's last argument is a number such as 3, 2.0 or 0.5. Without the source, it may
 * be. */
static bool has_simple_exponent(const Scene *scene) {
    const HotSpot *spot = scene->spot;
    Text line =
        source_place_text(code_source_place(scene->study, spot->function, spot->frame.place));
    for (Text rest = text_from(line, MIN(text_find(line, "pow"), text_find(line, "Pow")));
         rest.length; rest = text_from(rest, 1)) {
        Text number = text_trim(text_from(rest, 1));
        text_take(&number, "-");
        if (!strchr(",(", rest.data[0]) || text_take_while(&number, char_is_digit).length != 1)
            continue;
        (void)(text_take(&number, ".0") || text_take(&number, ".5") || text_take(&number, "."));
        text_take(&number, "f");
        if (text_starts(number, ")"))
            return true;
    }
    return !line.length;
}

/* The vector variants of a function are named so by the x86-64 and AArch64 ABIs. */
static bool calls_vector_variant(const Scene *scene, const Site *site) {
    StringId called = site_callee(scene->index, site);
    return called != NO_ID && text_starts(run_text(scene->study->run, called), "_ZGV");
}

static void choose_math_remedy(const Scene *scene, Claim *claim, CallKind kind) {
    const Site *site = &scene->index->sites.items[scene->spot->site];
    if (calls_vector_variant(scene, site))
        return;
    Compiler compiler = scene->build.compiler;
    claim->remedy = "remedy.table";
    if (site_loop(scene->index, site) == NO_ID)
        return;
    Scene caller = scene_open(scene->study, scene->spot);
    scene_read_code(&caller, site->routine, site_loop(scene->index, site));
    bool has_fixed_argument = false;
    ARRAY_EACH(step, caller.steps)
        has_fixed_argument |=
            step->instruction == site->instruction && step->arguments[1].kind == MOTION_FIXED;
    bool has_vector_math = caller.code->routine->machine == MACHINE_X86_64 &&
                           (compiler == COMPILER_GCC || compiler == COMPILER_CLANG);
    if (has_fixed_argument && kind == KIND_MATH)
        claim->remedy = "remedy.hoist";
    else if (has_vector_math && loop_is_plain_around_calls(&caller) &&
             loop_shape(&caller).calls == 1 && !loop_shape(&caller).data_branch)
        claim_flags(scene, claim, "remedy.vector-math",
                    compiler == COMPILER_GCC ? "-O3 -ffast-math" : "-ffast-math -fveclib=libmvec");
    scene_close(&caller);
}

/* The loop around the call may be the library's, inlined. */
static bool is_in_own_loop(const Scene *scene) {
    const Site *site = &scene->index->sites.items[scene->spot->site];
    uint32_t loop = site_loop(scene->index, site);
    if (loop == NO_ID)
        return false;
    OwnFrame frame = own_frame_of_loop(scene->study, site_routine(scene->index, site), loop);
    return frame.library == NO_ID || frame.library != scene->spot->frame.library;
}

static void claim_call(const Scene *scene, Claim *claim) {
    *claim = (Claim){"library-call", "seen.library", .share = 1};
    claim_add(claim, callee_value(scene));
    claim_add(claim, value_flag("is_in_loop", is_in_own_loop(scene)));
}

bool find_known_library_call(const Scene *scene, Claim *claim) {
    const HotSpot *spot = scene->spot;
    const KnownCall *known =
        spot->kind == SPOT_CALL ? find_known(scene, callee_value(scene).cell.text) : NULL;
    if (!known)
        return false;
    claim_call(scene, claim);
    if (known->kind == KIND_DIVISION)
        claim->cause = "division.wide";
    else if (time_percent(scene->study->run, spot->time) < known->percent_least ||
             (known->kind <= KIND_ALLOCATING && !spot_is_in_loop(scene)))
        claim->remedy = NULL;
    else if (known->kind == KIND_MATH || (known->kind == KIND_POWER && !has_simple_exponent(scene)))
        choose_math_remedy(scene, claim, known->kind);
    else
        claim->remedy = known->remedy;
    return true;
}

bool find_costly_library_call(const Scene *scene, Claim *claim) {
    const KnownCall *known =
        scene->spot->kind == SPOT_CALL ? find_known(scene, callee_value(scene).cell.text) : NULL;
    return known && known->kind == KIND_ALLOCATING && find_known_library_call(scene, claim);
}

static bool is_siphash(Text symbol) {
    return text_contains(symbol, "4hash3sip") || text_contains(symbol, "DefaultHasher");
}

/* The default of Rust's HashMap withstands keys that an attacker chose, and is slow for it. */
bool find_hashing(const Scene *scene, Claim *claim) {
    if (scene->build.language != LANGUAGE_RUST)
        return false;
    Inlined inlined = find_inlined_from(scene, is_siphash);
    double share = fmax(share_through(scene, is_siphash), inlined.share);
    *claim = (Claim){"library-call.siphash", "seen.hasher",          "remedy.hasher",
                     .share = share,         .group = GROUP_HASHING, .site = inlined.site};
    return share >= share_least;
}

bool find_other_library_call(const Scene *scene, Claim *claim) {
    claim_call(scene, claim);
    return scene->spot->kind == SPOT_CALL;
}
