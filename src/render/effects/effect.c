#include "render/effects/effect.h"

#include "os/file.h"
#include "os/resource.h"

enum { MAX_FILES = 64 };

static const char *const FOLDERS[] = {[EFFECT_DRAW] = "shaders/effects",
                                      [EFFECT_PASS] = "shaders/post",
                                      [EFFECT_TRANSITION] = "shaders/transitions",
                                      [EFFECT_HOST] = "shaders/host"};

static void effect_free(Effect *effect) {
    if (!effect)
        return;
    free(effect->name);
    text_free(&effect->files);
    text_free(&effect->shared);
    for (int stage = 0; stage < SHADER_STAGES; stage++)
        text_free(&effect->stages[stage]);
    RELEASE(&effect->uniforms);
    free(effect);
}

const char *effect_file(const Effect *effect, long number) {
    const char *path = NULL;
    while (number-- > 0 && (path = paths_next(&effect->files, path))) {
    }
    return path;
}

typedef struct {
    Effect *effect;
    Text *section; /* where code goes now */
    long file_count;
    Error *error;
} Loader;

static bool load_file(Loader *loader, const char *path, const char *bundled);

static bool include(Loader *loader, const char *from, Slice argument) {
    if (argument.length < 3 || !strchr("\"<", argument.start[0]))
        return FAIL(loader->error, "expected #include \"FILE\"");
    Text name = {0}, path = {0};
    text_append(&name, argument.start + 1, strcspn(argument.start + 1, "\">\n"));
    path_add_beside(&path, from, text_string(&name));
    const bool on_disk = file_exists(from) && file_exists(text_string(&path));
    const char *bundled = on_disk ? NULL : resource_find("shaders/library", text_string(&name), "");
    const char *label = text_string(bundled ? &name : &path);
    bool seen = false;
    for (long number = 1; number <= loader->file_count; number++)
        seen |= strcmp(effect_file(loader->effect, number), label) == 0 ||
                file_is_same(effect_file(loader->effect, number), label);
    const bool ok = !name.failed && !path.failed && (seen || load_file(loader, label, bundled));
    text_free(&name);
    text_free(&path);
    return ok;
}

static Slice next_word(Slice *words) {
    *words = slice_trim(*words);
    const Slice word = {words->start, MIN(strcspn(words->start, " \t"), words->length)};
    *words = slice_trim((Slice){word.start + word.length, words->length - word.length});
    return word;
}

static bool add_pass(Loader *loader, Slice words) {
    Effect *effect = loader->effect;
    if (effect->pass_count == MAX_EFFECT_PASSES)
        return FAIL(loader->error, "a shader may have at most %d passes", MAX_EFFECT_PASSES);
    EffectPass *pass = &effect->passes[effect->pass_count++];
    *pass = (EffectPass){.scale = 1};
    for (Slice word, key, value; (word = next_word(&words)).length && word.start[0] != '/';) {
        if (slice_is(word, "translucent"))
            pass->translucent = true;
        else if (!slice_split(word, "=", &key, &value) || !slice_is(key, "scale"))
            return FAIL(loader->error, "expected scale=NUMBER or translucent, found '%.*s'",
                        SLICE_ARGS(word));
        else if (!clock_evaluate(STILL, value, NULL, &pass->scale, loader->error) ||
                 !(pass->scale > 0 && pass->scale <= 4))
            return FAIL(loader->error, "expected a scale above 0 and at most 4");
    }
    return true;
}

/* Acts on a line that is meant for us. `taken` stays false for one that the compiler should see. */
static bool obey(Loader *loader, const char *path, Slice line, bool *taken) {
    static const char *const stages[SHADER_STAGES] = {"vertex", "geometry", "fragment"};
    Slice rest = slice_trim(line);
    if (!rest.length || rest.start[0] != '#')
        return true;
    rest = (Slice){rest.start + 1, rest.length - 1};
    const Slice directive = next_word(&rest);
    *taken = slice_is(directive, "version") || slice_is(directive, "include");
    if (slice_is(directive, "include"))
        return include(loader, path, rest);
    if (!slice_is(directive, "pragma"))
        return true;
    const Slice word = next_word(&rest);
    for (int stage = 0; stage < SHADER_STAGES; stage++) {
        if (slice_is(word, stages[stage])) {
            loader->section = &loader->effect->stages[stage];
            *taken = true;
        }
    }
    *taken |= slice_is(word, "pass");
    return !slice_is(word, "pass") || add_pass(loader, rest);
}

static bool load_code(Loader *loader, const char *path, const char *code) {
    const long base = loader->file_count * LINES_PER_FILE;
    const char *tokens = code;
    bool marked = false;
    for (long number = 1; *code; number++) {
        const Slice line = {code, strcspn(code, "\n")};
        /* Tokens keep pace with the lines, so one that has run on into this line is a comment. */
        while (tokens < code)
            glsl_next_token(&tokens);
        const bool in_comment = tokens > code;
        code += line.length + (code[line.length] != '\0');
        bool taken = false;
        if (!in_comment && !obey(loader, path, line, &taken)) {
            loader->error->usage = false;
            return FAIL_WITHIN(loader->error, "%s:%ld", path, number);
        }
        if (!taken && !marked)
            text_format(loader->section, "#line %ld\n", base + MIN(number, LINES_PER_FILE - 1));
        if (!taken)
            text_format(loader->section, "%.*s\n", (int)line.length, line.start);
        marked = !taken;
    }
    return true;
}

static bool load_file(Loader *loader, const char *path, const char *bundled) {
    Effect *effect = loader->effect;
    if (loader->file_count++ == MAX_FILES)
        return FAIL(loader->error, "a shader may include at most %d files", MAX_FILES);
    paths_add(&effect->files, path);
    Text text = {0};
    bool ok = !effect->files.failed && (bundled || file_read_text(path, &text, loader->error));
    const char *code = bundled ? bundled : text_string(&text);
    ok = ok && uniforms_parse(&effect->uniforms, path, code, loader->error) &&
         load_code(loader, path, code);
    text_free(&text);
    return ok;
}

static bool report_missing(EffectKind kind, const char *name, Error *error) {
    Text names = {0};
    for (const Resource *file = resources; file->name; file++)
        if (strcmp(file->folder, FOLDERS[kind]) == 0)
            text_format(&names, "%s%.*s", names.count ? ", " : "", (int)strcspn(file->name, "."),
                        file->name);
    error_set(error, false, "%s: no such file; the built-in ones are %s", name,
              text_string(&names));
    text_free(&names);
    return false;
}

static bool load(Effect *effect, Error *error) {
    /* A bare name is the built-in shader, so that no stray file can change a style. */
    const char *bundled = resource_find(FOLDERS[effect->kind], effect->name, ".glsl");
    if (!bundled && !file_exists(effect->name) &&
        !(bundled = resource_find(FOLDERS[effect->kind], effect->name, "")))
        return report_missing(effect->kind, effect->name, error);
    Loader loader = {.effect = effect, .section = &effect->shared, .error = error};
    TRY(load_file(&loader, effect->name, bundled));
    /* A file with no stages marked is all fragment stage. */
    if (loader.section == &effect->shared)
        SWAP(Text, effect->shared, effect->stages[SHADER_FRAGMENT]);
    if (!effect->pass_count)
        effect->passes[effect->pass_count++] = (EffectPass){.scale = 1};
    effect->stamp = files_stamp(&effect->files);
    for (int stage = 0; stage < SHADER_STAGES; stage++)
        TRY(!effect->stages[stage].failed);
    return !effect->shared.failed;
}

static Effect *effect_open(Library *library, EffectKind kind, const char *name, Error *error) {
    Effect *effect = calloc(1, sizeof *effect);
    if (effect)
        *effect = (Effect){.name = strdup(name), .kind = kind, .serial = ++library->loaded};
    if (effect && effect->name && load(effect, error))
        return effect;
    effect_free(effect);
    return NULL;
}

const Effect *library_get(Library *library, EffectKind kind, const char *name, Error *error) {
    for (size_t i = 0; i < library->entries.count; i++) {
        const Effect *effect = library->entries.items[i].current;
        if (effect->kind == kind && strcmp(effect->name, name) == 0)
            return effect;
    }
    Effect *effect = RESERVE(&library->entries, library->entries.count + 1)
                         ? effect_open(library, kind, name, error)
                         : NULL;
    if (effect)
        library->entries.items[library->entries.count++] = (LibraryEntry){.current = effect};
    return effect;
}

void library_keep_only(Library *library, const EffectList *used) {
    size_t kept = 0;
    for (size_t i = 0; i < library->entries.count; i++) {
        const LibraryEntry entry = library->entries.items[i];
        bool wanted = entry.fallback ||
                      resource_find(FOLDERS[entry.current->kind], entry.current->name, ".glsl");
        for (size_t k = 0; k < used->count; k++)
            wanted |= used->items[k] == entry.current;
        if (wanted)
            library->entries.items[kept++] = entry;
        else
            effect_free(entry.current);
    }
    library->entries.count = kept;
}

bool library_holds(const Library *library, uint64_t serial) {
    for (size_t i = 0; i < library->entries.count; i++) {
        const LibraryEntry *entry = &library->entries.items[i];
        if (entry->current->serial == serial ||
            (entry->fallback && entry->fallback->serial == serial))
            return true;
    }
    return false;
}

bool library_reload(Library *library, bool *changed, Error *error) {
    *changed = false;
    for (size_t i = 0; i < library->entries.count; i++) {
        LibraryEntry *entry = &library->entries.items[i];
        const uint64_t stamp = files_stamp(&entry->current->files);
        if (stamp == entry->current->stamp)
            continue;
        *changed = true;
        entry->current->stamp = stamp;
        Effect *fresh = effect_open(library, entry->current->kind, entry->current->name, error);
        TRY(fresh);
        *entry = (LibraryEntry){fresh, entry->current};
    }
    return true;
}

void library_settle(Library *library, bool keep) {
    for (size_t i = 0; i < library->entries.count; i++) {
        LibraryEntry *entry = &library->entries.items[i];
        if (entry->fallback && !keep) {
            /* The mend may come in a file that only the new version includes. */
            SWAP(Effect *, entry->current, entry->fallback);
            SWAP(Text, entry->current->files, entry->fallback->files);
            entry->current->stamp = entry->fallback->stamp;
        }
        effect_free(entry->fallback);
        entry->fallback = NULL;
    }
}

void library_free(Library *library) {
    library_settle(library, true);
    for (size_t i = 0; i < library->entries.count; i++)
        effect_free(library->entries.items[i].current);
    RELEASE(&library->entries);
}

static bool names_time(const char *code) {
    while (*code) {
        const Slice token = glsl_next_token(&code);
        if (slice_is(token, "time") || slice_is(token, "phase") || slice_is(token, "frame"))
            return true;
    }
    return false;
}

bool effect_reads_time(const Effect *effect) {
    bool reads = names_time(text_string(&effect->shared));
    for (int stage = 0; stage < SHADER_STAGES; stage++)
        reads |= names_time(text_string(&effect->stages[stage]));
    return reads;
}
