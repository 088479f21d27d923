#include "scene/shelf.h"

#include "base/file.h"
#include "base/resource.h"
#include "scene/clock.h"

static bool read_box(Slice list, Box *box, Error *error) {
    for (Slice item, low, high; slice_next(&list, ",", &item); box->count++) {
        if (box->count == MAX_DIMENSION || !slice_split(item, "..", &low, &high))
            return FAIL_USAGE(error, "expected a range such as -1..1, or one for each axis");
        Interval *range = &box->ranges[box->count];
        TRY(formula_evaluate(low, (Names){0}, &range->low, error) &&
            formula_evaluate(high, (Names){0}, &range->high, error));
        if (range->low >= range->high || fmax(-range->low, range->high) > 1e100)
            return FAIL_USAGE(error,
                              "expected a range from a lower number to a higher, found '%.*s'",
                              SLICE_ARGS(item));
    }
    return true;
}

static bool read_grid(Slice list, Implicit *implicit, Error *error) {
    Vector cells;
    TRY(clock_evaluate_list(STILL, list, MAX_DIMENSION, cells, &implicit->grid_count, error));
    for (int i = 0; i < implicit->grid_count; i++) {
        if (cells[i] < 1 || cells[i] > 1e9 || cells[i] != floor(cells[i]) ||
            strstr(list.start, ".."))
            return FAIL_USAGE(error, "expected whole numbers from 1 to a billion, found '%s'",
                              list.start);
        implicit->grid[i] = (uint32_t)cells[i];
    }
    return true;
}

static bool read_precision(Slice list, Precision *precision, Error *error) {
    const int choice = option_choice(OPT_PRECISION, list);
    precision->kind = choice >= 0 ? (PrecisionKind)choice : PRECISION_GIVEN;
    if (choice >= 0)
        return true;
    bool valid =
        !strstr(list.start, "..") &&
        clock_evaluate_list(STILL, list, MAX_DIMENSION, precision->units, &precision->count, error);
    for (int i = 0; i < precision->count; i++)
        valid = valid && precision->units[i] >= 0 && precision->units[i] <= 1e100;
    if (!valid)
        return FAIL_USAGE(error,
                          "--precision: expected auto, exact, or a unit such as 0.001, found '%s'",
                          list.start);
    if (vector_length(precision->units, precision->count) == 0)
        *precision = (Precision){.kind = PRECISION_EXACT};
    return true;
}

static bool make_request(ShapeRequest *request, const Settings *settings, Error *error) {
    Implicit *implicit = &request->implicit;
    request->name = settings_text(settings, OPT_SHAPE);
    request->options.format = settings_given(settings, OPT_FORMAT);
    request->options.columns = settings_given(settings, OPT_COLUMNS);
    request->options.decimal_sign = "\0.,"[settings_choice(settings, OPT_DECIMAL)];
    TRY(read_precision(slice_of(settings_text(settings, OPT_PRECISION)),
                       &request->options.precision, error));
    const char *box = settings_given(settings, OPT_BOX);
    if (box && !read_box(slice_of(box), &implicit->box, error))
        return FAIL_WITHIN(error, "--box");
    TRY(read_grid(slice_of(settings_text(settings, OPT_GRID)), implicit, error) ||
        FAIL_WITHIN(error, "--grid"));
    implicit->is_grid_given = settings_given(settings, OPT_GRID) != NULL;
    request->options.box = implicit->box;
    for (size_t i = 0, count = 0; i < settings->count; i++) {
        if (settings->items[i].id != OPT_IMPLICIT)
            continue;
        if (count == MAX_EQUATIONS)
            return FAIL_USAGE(error, "--implicit: a system may have at most %d equations",
                              MAX_EQUATIONS);
        implicit->equations[count++] = settings->items[i].value;
    }
    return true;
}

static bool make_key(Text *key, const Settings *settings) {
    for (size_t i = 0; i < settings->count; i++)
        if (OPTIONS[settings->items[i].id].traits & DEFINES_SHAPE)
            text_format(key, "%d %s\n", (int)settings->items[i].id, settings->items[i].value);
    return !key->failed;
}

static Shape *find(const Shelf *shelf, const Text *key, int top_rank) {
    for (size_t i = shelf->shapes.count; i-- > 0;) {
        const Shelved *entry = &shelf->shapes.items[i];
        if (strcmp(text_string(&entry->key), text_string(key)) == 0 &&
            (!shelf->is_checking || entry->stamp == files_stamp(&entry->shape->inputs)) &&
            lattice_rank(&entry->shape->lattice) >= MIN(top_rank, entry->shape->rank))
            return entry->shape;
    }
    return NULL;
}

Shape *shelf_open(Shelf *shelf, const Settings *settings, int top_rank, const Observer *observer,
                  Error *error) {
    Shelved entry = {0};
    ShapeRequest request = {.options.observer = observer, .top_rank = top_rank};
    const bool keyed = make_key(&entry.key, settings);
    Shape *found = keyed ? find(shelf, &entry.key, top_rank) : NULL;
    if (keyed && !found && RESERVE(&shelf->shapes, shelf->shapes.count + 1) &&
        make_request(&request, settings, error))
        entry.shape = shape_open(&request, error);
    if (!entry.shape) {
        text_free(&entry.key);
        return found;
    }
    entry.shape->serial = ++shelf->opened;
    entry.stamp = files_stamp(&entry.shape->inputs);
    shelf->shapes.items[shelf->shapes.count++] = entry;
    return entry.shape;
}

bool shelf_check_size(const Settings *settings, int top_rank, Error *error) {
    return settings_given(settings, OPT_IMPLICIT) ||
           shape_check_size(settings_text(settings, OPT_SHAPE), top_rank, error);
}

bool shelf_read_scene(Shelf *shelf, const char *path, Script *script, Error *error) {
    if (!shelf->is_checking && strcmp(path, text_string(&shelf->scene_path)) == 0)
        return script_parse(script, path, text_string(&shelf->scene), error);
    const char *bundled = file_exists(path) ? NULL : resource_find("polytopes", path, "");
    Text text = {0};
    text_add(&text, bundled ? bundled : "");
    const bool ok = (bundled ? !text.failed : file_read_text(path, &text, error)) &&
                    script_parse(script, path, text_string(&text), error);
    if (ok) {
        SWAP(Text, shelf->scene, text);
        text_clear(&shelf->scene_path);
        text_add(&shelf->scene_path, path);
    }
    text_free(&text);
    return ok;
}

void shelf_tidy(Shelf *shelf, bool (*in_use)(const Shape *shape, const void *context),
                const void *context) {
    size_t kept = 0;
    for (size_t i = 0; i < shelf->shapes.count; i++) {
        Shelved *entry = &shelf->shapes.items[i];
        if (in_use && in_use(entry->shape, context)) {
            shelf->shapes.items[kept++] = *entry;
        } else {
            shape_free(entry->shape);
            text_free(&entry->key);
        }
    }
    shelf->shapes.count = kept;
}

void shelf_free(Shelf *shelf) {
    shelf_tidy(shelf, NULL, NULL);
    RELEASE(&shelf->shapes);
    text_free(&shelf->scene_path);
    text_free(&shelf->scene);
}
