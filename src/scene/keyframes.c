/* Two values are blended as text, into a formula, so that min, max and t keep their meaning. */
#include "scene/keyframes.h"

#include "scene/color.h"

void keyframes_free(Keyframes *keyframes) {
    for (size_t i = 0; i < keyframes->count; i++)
        settings_free(&keyframes->items[i].settings);
    RELEASE(keyframes);
}

static double ease(Easing easing, double t) {
    switch (easing) {
    case EASE_SMOOTH:
        return t * t * (3 - 2 * t);
    case EASE_IN:
        return t * t;
    case EASE_OUT:
        return t * (2 - t);
    case EASE_STEP:
        return 0;
    default:
        return t;
    }
}

/* The `nth` of those in `settings` that compete with `setting`, or NULL. */
static const Setting *find_rival(const Settings *settings, const Setting *setting, size_t nth) {
    for (size_t i = 0; i < settings->count; i++)
        if (settings_compete(&settings->items[i], setting) && nth-- == 0)
            return &settings->items[i];
    return NULL;
}

static bool same_text(Slice a, Slice b) {
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

static bool blend_item(Text *text, Slice from, Slice to, double t) {
    Slice keys[2] = {slice_of(""), slice_of("")};
    slice_split(from, "=", &keys[0], &from);
    slice_split(to, "=", &keys[1], &to);
    text_format(text, "%.*s%s", SLICE_ARGS(keys[0]), keys[0].length ? "=" : "");
    if (same_text(from, to))
        text_append(text, from.start, from.length);
    else
        text_format(text, "(%.*s)*%.17g+(%.*s)*%.17g", (int)from.length, from.start, 1 - t,
                    (int)to.length, to.start, t);
    return same_text(keys[0], keys[1]);
}

/* Goes through rows and their items side by side. False if they are not laid out alike. */
static bool blend_lists(Text *text, Slice from, Slice to, double t, const char *separator) {
    Slice a, b;
    for (bool first = true; slice_next(&from, separator, &a); first = false) {
        text_add(text, first ? "" : separator);
        TRY(slice_next(&to, separator, &b));
        TRY(*separator == ';' ? blend_lists(text, a, b, t, ",") : blend_item(text, a, b, t));
    }
    return !to.start;
}

/* `to` is NULL if the next keyframe has nothing to match `from`. */
static bool blend(Text *text, const Setting *from, const Setting *to, double t, Error *error) {
    const Option *option = &OPTIONS[from->id];
    PackedColor colors[2];
    const bool numeric = option->traits & ANIMATES && !string_ends_with(from->value, ".png");
    if (option->kind == KIND_COLOR && to && t > 0) {
        TRY(color_parse(from->value, &colors[0], error) &&
            color_parse(to->value, &colors[1], error));
        const PackedColor mixed = color_mix(colors[0], colors[1], t);
        if (mixed >> 24 == 0xFF) {
            text_format(text, "#%02x%02x%02x", mixed & 0xFF, mixed >> 8 & 0xFF, mixed >> 16 & 0xFF);
            return true;
        }
    }
    if (!numeric || t == 0) {
        text_add(text, from->value);
        return true;
    }
    if (to && to->id == from->id &&
        blend_lists(text, slice_of(from->value), slice_of(to->value), t, ";"))
        return true;
    return FAIL(error,
                "keyframes cannot blend \"%s\" from '%s' to '%s': name the same planes, cuts or "
                "cameras in both, in the same order, or use the easing \"step\"",
                option->name, from->value, to ? to->value : "nothing");
}

/* Whether this keyframe is the one to speak for `setting`: the last at or before `time` that names
 * it, or else the first. `next` becomes the one after it that names it, if any. */
static bool is_current(const Keyframes *keyframes, const Keyframe *key, const Setting *setting,
                       double time, const Keyframe **next) {
    *next = NULL;
    for (const Keyframe *other = keyframes->items;
         other < keyframes->items + keyframes->count && !*next; other++) {
        if (other == key || !find_rival(&other->settings, setting, 0))
            continue;
        if (other < key ? key->time > time : other->time <= time)
            return false;
        *next = other > key ? other : NULL;
    }
    return true;
}

bool keyframes_apply(const Keyframes *keyframes, double time, Settings *settings, Error *error) {
    Settings now = {0};
    Text value = {0};
    bool ok = true;
    for (size_t k = 0; k < keyframes->count; k++) {
        const Keyframe *key = &keyframes->items[k], *next = NULL;
        for (size_t i = 0; ok && i < key->settings.count; i++) {
            const Setting *setting = &key->settings.items[i];
            if (!is_current(keyframes, key, setting, time, &next))
                continue;
            size_t nth = 0;
            for (size_t earlier = 0; earlier < i; earlier++)
                nth += settings_compete(&key->settings.items[earlier], setting);
            const double t =
                next ? ease(next->easing, fmax(time - key->time, 0) / (next->time - key->time)) : 0;
            text_clear(&value);
            ok = blend(&value, setting, next ? find_rival(&next->settings, setting, nth) : NULL, t,
                       error) &&
                 !value.failed && settings_put(&now, setting->id, slice_of(text_string(&value)));
        }
    }
    ok = ok && settings_override(settings, &now);
    settings_free(&now);
    text_free(&value);
    return ok;
}
